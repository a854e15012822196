/**
 * Lists the processes of managed sessions, and shows their metadata.
 *
 * <p>Reads their logs, original records and the system's process table. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.managed;

import org.jspecify.annotations.NullMarked;
