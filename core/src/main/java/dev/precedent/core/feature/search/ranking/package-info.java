/**
 * Scores the candidates of a search by a weighted sum of {@link dev.precedent.core.feature.search.ranking.Feature
 * features}.
 *
 * <p>Reads postings, norms and session metadata, never an entry's text. Each instance belongs to one search.
 */
@NullMarked
package dev.precedent.core.feature.search.ranking;

import org.jspecify.annotations.NullMarked;
