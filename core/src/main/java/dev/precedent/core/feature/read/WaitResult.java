package dev.precedent.core.feature.read;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.feature.excerpt.Excerpt;
import java.util.List;

/** The entries that arrived; fewer than were asked for if {@code timedOut}. */
public record WaitResult(@JsonIgnore List<Excerpt> arrived, boolean timedOut) {
    @JsonProperty
    List<EntryJson> entries() {
        return arrived.stream().map(entry -> EntryJson.of(entry, null)).toList();
    }
}
