/**
 * Describes sessions as wholes: lists them, weighs them and tells whether they are at work.
 *
 * <p>Reads the index, original records for {@code --meta}, and the system's list of processes. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.sessions;

import org.jspecify.annotations.NullMarked;
