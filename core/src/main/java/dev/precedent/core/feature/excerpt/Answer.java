package dev.precedent.core.feature.excerpt;

import dev.precedent.core.model.Coverage;

/** A query's result, with a report of what was searched to get it. */
public record Answer<T>(T value, Coverage coverage) {}
