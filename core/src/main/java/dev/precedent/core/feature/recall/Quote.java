package dev.precedent.core.feature.recall;

import dev.precedent.core.model.Ref;
import dev.precedent.core.text.RecallMarker;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A redacted passage, on one line.
 *
 * @param label says what it is, as in "the user asked"
 */
public record Quote(Ref ref, @Nullable Instant time, String label, String text) {
    public Quote {
        // The marker would end the block early, and the rest would be indexed as the user's words.
        text = text.replace(RecallMarker.END, "[end of recall]");
    }
}
