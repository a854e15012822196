package dev.precedent.core.feature.recall;

import dev.precedent.core.model.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A redacted passage, on one line.
 *
 * @param label says what it is, as in "the user asked"
 */
public record Quote(Ref ref, @Nullable Instant time, String label, String text) {}
