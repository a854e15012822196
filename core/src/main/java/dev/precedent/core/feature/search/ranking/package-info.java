/**
 * Scores the entries that a search has collected.
 *
 * <p>Reads postings and doc values, and never an entry's text. A score is a weighted sum of the {@link
 * dev.precedent.core.feature.search.ranking.Feature features}. Everything here belongs to one search on one thread.
 */
@NullMarked
package dev.precedent.core.feature.search.ranking;

import org.jspecify.annotations.NullMarked;
