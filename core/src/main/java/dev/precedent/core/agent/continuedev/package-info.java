/** Reads Continue's sessions. */
@NullMarked
package dev.precedent.core.agent.continuedev;

import org.jspecify.annotations.NullMarked;
