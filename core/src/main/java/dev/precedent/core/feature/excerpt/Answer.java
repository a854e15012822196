package dev.precedent.core.feature.excerpt;

import dev.precedent.core.model.Coverage;

/** A result, with the statement of what it rests on. */
public record Answer<T>(T value, Coverage coverage) {}
