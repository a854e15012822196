/** Reads pi's sessions in formats 1 to 3, with the {@code sessions} tool's records, and its session folder setting. */
@NullMarked
package dev.precedent.core.agent.pi;

import org.jspecify.annotations.NullMarked;
