package dev.precedent.core.feature.sessions;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.request.Result;
import java.util.List;

/** A list of sessions, or the details of the one that was named. */
public sealed interface SessionsResult extends Result permits SessionList, SessionsResult.One {
    record One(@JsonIgnore SessionDetail detail) implements SessionsResult {
        @JsonProperty
        List<SessionDetail> sessions() {
            return List.of(detail);
        }
    }
}
