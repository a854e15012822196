/** Precedent's own format: the JSON lines that {@code export} writes, and {@code sync PATH} reads back. */
@NullMarked
package dev.precedent.core.agent.snapshot;

import org.jspecify.annotations.NullMarked;
