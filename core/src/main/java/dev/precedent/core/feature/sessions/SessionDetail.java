package dev.precedent.core.feature.sessions;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.usage.Cost;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The details of one session.
 *
 * @param tools how often each was called
 * @param tokens null for a session from the team
 * @param metadata the fields of the transcript's header record
 * @param sources the path of each of its sources, including old generations
 */
public record SessionDetail(
        @JsonUnwrapped SessionList.Item item,

        @JsonUnwrapped @JsonIncludeProperties({"entries", "edits", "commands", "failures"})
        Counts counts,

        List<String> models,
        List<String> branches,
        Map<String, Integer> tools,
        @Nullable Tokens tokens,
        @JsonUnwrapped Cost cost,
        Map<String, String> metadata,
        @JsonIgnore @Nullable SessionSummary parent,
        @JsonIgnore List<SessionSummary> childSessions,
        Map<SourceKey, String> sources) {

    public @Nullable Duration duration() {
        SessionSummary summary = item.summary();
        return summary.started() == null || summary.ended() == null
                ? null
                : Duration.between(summary.started(), summary.ended());
    }

    @JsonProperty
    @Nullable
    Long durationSeconds() {
        Duration duration = duration();
        return duration == null ? null : duration.toSeconds();
    }

    @JsonProperty
    List<SourceKey> children() {
        return childSessions.stream().map(SessionSummary::key).toList();
    }
}
