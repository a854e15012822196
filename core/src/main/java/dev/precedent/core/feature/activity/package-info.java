/**
 * Reads a session as a list of steps, pairing each tool call with its results, and reads what a step edited.
 *
 * <p>Holds one session's entries in memory. Their text is not redacted.
 */
@NullMarked
package dev.precedent.core.feature.activity;

import org.jspecify.annotations.NullMarked;
