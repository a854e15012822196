/**
 * Reads a session as a list of steps, pairing each tool call with its results. Tells what a step tried to do, how it
 * ended, what it edited, and which commits and pull requests it made.
 *
 * <p>Holds one session's entries in memory. It redacts nothing, so its callers must.
 */
@NullMarked
package dev.precedent.core.feature.activity;

import org.jspecify.annotations.NullMarked;
