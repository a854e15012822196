/** Writes and reads Precedent's own JSON-lines format, used by {@code export} and {@code sync PATH}. */
@NullMarked
package dev.precedent.core.agent.snapshot;

import org.jspecify.annotations.NullMarked;
