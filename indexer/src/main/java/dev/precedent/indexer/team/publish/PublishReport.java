package dev.precedent.indexer.team.publish;

import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.config.TeamSettings;
import java.util.List;
import java.util.Map;

/**
 * What a run has published or, if it was a dry run, would. Its text is masked.
 *
 * @param sessions those that are new or have changed, newest first
 * @param roles the entries that are new or have changed, by role
 * @param unchanged how many sessions the cluster already had
 * @param removed the sessions that were taken out of the cluster
 * @param masked how many secrets of each kind
 * @param maskedAt the first places of those
 * @param notes what does not keep the rest from being published
 * @param problems why some of what is shared was not published
 */
public record PublishReport(
        boolean dryRun,
        String cluster,
        String index,
        String owner,
        RedactionMode redaction,
        List<TeamSettings.Content> included,
        List<Item> sessions,
        Map<Role, Long> roles,
        int unchanged,
        List<Removed> removed,
        Map<String, Long> masked,
        List<Masked> maskedAt,
        List<String> notes,
        List<String> problems) {
    public record Item(
            @JsonUnwrapped @JsonIncludeProperties({"key", "agent", "repository", "title"})
            SessionSummary session,

            long entries) {}

    public record Removed(SourceKey key, String repository, String reason) {}

    public record Masked(Ref ref, String kind) {}

    @JsonProperty
    public long entries() {
        return roles.values().stream().mapToLong(Long::longValue).sum();
    }
}
