package dev.precedent.core.feature.search.query;

import java.util.List;
import java.util.function.Predicate;

/**
 * A run of terms to look for in a text.
 *
 * @param humps whether the steps may also be the parts of one word
 */
public record TermSequence(List<Predicate<String>> steps, boolean humps) {}
