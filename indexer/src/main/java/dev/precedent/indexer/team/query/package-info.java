/**
 * Answers a query from the store and the team's cluster together.
 *
 * <p>The cluster only selects candidates. They are indexed in memory beside the store's snapshot, and the usual code then
 * filters, ranks and masks both. Writes nothing.
 */
@NullMarked
package dev.precedent.indexer.team.query;

import org.jspecify.annotations.NullMarked;
