/** Reads Amp's threads. */
@NullMarked
package dev.precedent.core.agent.amp;

import org.jspecify.annotations.NullMarked;
