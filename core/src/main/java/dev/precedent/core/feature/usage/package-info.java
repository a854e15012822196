/**
 * Adds up the tokens and the cost that the agents recorded. It knows no prices.
 *
 * <p>Reads the index's usage documents. Each response counts once, for the session that first had it.
 */
@NullMarked
package dev.precedent.core.feature.usage;

import org.jspecify.annotations.NullMarked;
