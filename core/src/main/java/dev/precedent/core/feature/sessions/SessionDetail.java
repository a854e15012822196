package dev.precedent.core.feature.sessions;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one session.
 *
 * @param tools how often each was called
 * @param metadata the header record's own fields
 * @param sources its files and their generations
 */
public record SessionDetail(
        SessionList.Item item,
        Counts counts,
        List<String> models,
        List<String> branches,
        Map<String, Integer> tools,
        Tokens tokens,
        Map<String, String> metadata,
        @Nullable SessionSummary parent,
        List<SessionSummary> children,
        Map<SourceKey, String> sources) {

    public @Nullable Duration duration() {
        SessionSummary summary = item.summary();
        return summary.started() == null || summary.ended() == null
                ? null
                : Duration.between(summary.started(), summary.ended());
    }
}
