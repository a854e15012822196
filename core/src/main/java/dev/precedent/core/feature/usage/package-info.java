/**
 * Adds up the tokens and the cost that the agents recorded, and apart from that the estimated cost.
 *
 * <p>Reads the index's usage documents, and through the adapters any lifetime totals that agents keep. Each response
 * counts once, for the session that first had it.
 */
@NullMarked
package dev.precedent.core.feature.usage;

import org.jspecify.annotations.NullMarked;
