/**
 * Answers a search: finds the matching entries, collapses copies, ranks them and cuts a passage from each.
 *
 * <p>Ranks from postings and doc values, and loads stored text only for the hits that are shown. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.search;

import org.jspecify.annotations.NullMarked;
