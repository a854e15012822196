/**
 * Sums a session up by choosing among its own words. It uses no model, and writes no sentence of its own.
 *
 * <p>Reads entries. All of its text has passed the gate, and every piece has its ref.
 */
@NullMarked
package dev.precedent.core.feature.digest;

import org.jspecify.annotations.NullMarked;
