/**
 * Runs searches and trails: finds matching entries, collapses copies, ranks them and cuts a passage from each.
 *
 * <p>Loads stored text for the hits shown, and for a limited number of candidates when checking for duplicates, secrets
 * and reversals. Writes nothing. Each instance belongs to one search.
 */
@NullMarked
package dev.precedent.core.feature.search;

import org.jspecify.annotations.NullMarked;
