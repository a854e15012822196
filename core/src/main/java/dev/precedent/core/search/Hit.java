package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpt;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One result of a search, or one step of a trail.
 *
 * @param reply how its exchange ended, for a prompt or a step that is not itself the end
 * @param signals what its score is made of, for a hit that was ranked by relevance
 * @param cursor goes on after this hit
 */
public record Hit(Excerpt excerpt, @Nullable Excerpt reply, double score, Map<Signal, Double> signals, String cursor) {}
