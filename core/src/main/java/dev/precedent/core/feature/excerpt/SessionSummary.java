package dev.precedent.core.feature.excerpt;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The redacted fields of a session that results show.
 *
 * @param id the agent's own id
 * @param project its working folder
 * @param repository its project's remote or, if none is known, root folder
 * @param model the one used last
 * @param messages the number of prompts and replies
 * @param parent the key of the session that it was forked from or is a subagent of
 * @param owner null unless the query includes the team
 */
public record SessionSummary(
        SourceKey key,
        @JsonProperty("session") String id,
        String agent,
        SessionKind kind,
        @Nullable String project,
        @Nullable String repository,
        @Nullable String title,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable String model,
        long messages,
        String file,
        @Nullable SourceKey parent,
        boolean onDisk,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String owner) {
    public Optional<String> projectName() {
        return Optional.ofNullable(repository).map(RecordedPaths::lastName);
    }
}
