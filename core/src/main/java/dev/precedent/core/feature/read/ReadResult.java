package dev.precedent.core.feature.read;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.request.Result;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One window for each target. The JSON lists the entries of all windows together. */
public record ReadResult(@JsonIgnore List<Window> windows) implements Result {
    @Override
    public boolean found() {
        return windows.stream().anyMatch(window -> !window.entries().isEmpty());
    }

    @JsonProperty
    @Nullable
    String next() {
        return windows.getLast().later();
    }

    @JsonProperty
    List<String> notes() {
        return windows.stream().map(Window::note).filter(Objects::nonNull).toList();
    }

    @JsonProperty
    List<EntryJson> entries() {
        return windows.stream()
                .flatMap(window -> window.entries().stream()
                        .map(entry -> EntryJson.of(entry, window.errorOf(entry).orElse(null))))
                .toList();
    }
}
