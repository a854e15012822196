package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.Window;
import java.util.List;
import java.util.Objects;

/** Windows of conversation as JSON. */
public final class ReadJson {
    private ReadJson() {}

    public static JsonObject of(Answer<List<Window>> answer) {
        List<Window> windows = answer.value();
        return JsonObject.root()
                .put("next", windows.getLast().later())
                .put(
                        "notes",
                        windows.stream()
                                .map(Window::note)
                                .filter(Objects::nonNull)
                                .toList())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "entries",
                        windows.stream()
                                .flatMap(window -> window.entries().stream().map(entry -> entry(entry, window)))
                                .toList());
    }

    private static JsonObject entry(Excerpt entry, Window window) {
        JsonObject json = ExcerptJson.entry(entry);
        return window.errorOf(entry)
                .map(error -> json.put(
                        "error", new JsonObject().put("ref", error.ref()).put("text", error.text())))
                .orElse(json);
    }
}
