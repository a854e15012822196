package dev.precedent.cli.render;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.search.Hit;
import dev.precedent.core.search.SearchResult;

/** A page of hits as JSON. */
public final class SearchJson {
    private SearchJson() {}

    public static JsonObject of(Answer<SearchResult> answer) {
        SearchResult result = answer.value();
        SearchResult.Hidden hidden = result.hidden();
        return JsonObject.root()
                .put("match", result.match())
                .put("missing_words", result.missingWords())
                .put("total", result.total())
                .put("total_exact", result.totalExact())
                .put("timed_out", result.timedOut())
                .put("next", result.next())
                .put(
                        "hidden",
                        new JsonObject()
                                .put("injected", hidden.injected())
                                .put("copies", hidden.copies())
                                .put("echoes", hidden.echoes()))
                .put("notes", result.notes())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put("hits", result.hits().stream().map(SearchJson::hit).toList());
    }

    private static JsonObject hit(Hit hit) {
        return ExcerptJson.of(hit.excerpt(), hit.score());
    }
}
