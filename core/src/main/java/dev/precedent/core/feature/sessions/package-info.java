/**
 * Lists and describes sessions, scores their importance and detects whether they are running.
 *
 * <p>Reads the index, the logs of managed sessions, original records for {@code --meta} and a session's details, and the system's process table.
 * Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.sessions;

import org.jspecify.annotations.NullMarked;
