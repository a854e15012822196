/** Reads Factory's Droid. */
@NullMarked
package dev.precedent.core.agent.droid;

import org.jspecify.annotations.NullMarked;
