package dev.precedent.core.feature.read;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.feature.excerpt.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that arrived; fewer than were asked for if {@code timedOut}.
 *
 * @param exitCode the agent's, if its end was waited for
 */
public record WaitResult(
        @JsonIgnore List<Excerpt> arrived,
        boolean timedOut,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long exitCode) {
    /** For an agent that died or never started. */
    public static final long UNKNOWN_STATUS = -1;

    @JsonProperty
    List<EntryJson> entries() {
        return arrived.stream().map(entry -> EntryJson.of(entry, null)).toList();
    }
}
