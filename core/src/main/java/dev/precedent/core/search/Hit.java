package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpt;

/**
 * One result of a search.
 *
 * @param cursor goes on after this hit
 */
public record Hit(Excerpt excerpt, double score, String cursor) {}
