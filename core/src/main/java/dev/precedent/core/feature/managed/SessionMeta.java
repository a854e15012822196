package dev.precedent.core.feature.managed;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.Result;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session's metadata and wakes, redacted.
 *
 * @param made the rest of what {@code new} or {@code copy} was given
 * @param value the one field that was asked for, if any was
 */
public record SessionMeta(
        String session,
        SourceKey sessionKey,
        @Nullable String name,
        String agent,
        Json meta,
        List<Json> wakes,
        @JsonIgnore Map<String, Json> made,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Json value,
        @JsonIgnore boolean found)
        implements Result {
    @JsonAnyGetter
    Map<String, Json> otherFields() {
        return made;
    }
}
