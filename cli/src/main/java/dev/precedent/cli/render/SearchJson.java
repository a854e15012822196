package dev.precedent.cli.render;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.search.Hit;
import dev.precedent.core.search.SearchResult;

/** A page of hits as JSON. */
public final class SearchJson {
    private SearchJson() {}

    public static JsonObject of(Answer<SearchResult> answer, boolean explain) {
        SearchResult result = answer.value();
        SearchResult.Hidden hidden = result.hidden();
        return JsonObject.root()
                .put("match", result.match())
                .put("missing_words", result.missingWords().keySet())
                .put("suggestions", result.missingWords())
                .put("total", result.total())
                .put("total_exact", result.totalExact())
                .put("timed_out", result.timedOut())
                .put("next", result.next())
                .put(
                        "hidden",
                        new JsonObject()
                                .put("injected", hidden.injected())
                                .put("copies", hidden.copies())
                                .put("echoes", hidden.echoes())
                                .put("own", hidden.own()))
                .put("notes", result.notes())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "hits",
                        result.hits().stream()
                                .map(hit -> explain ? hit(hit).put("explain", Layout.signals(hit)) : hit(hit))
                                .toList());
    }

    static JsonObject hit(Hit hit) {
        Excerpt reply = hit.reply();
        return ExcerptJson.of(hit.excerpt(), hit.score())
                .put(
                        "reply",
                        reply == null
                                ? null
                                : new JsonObject()
                                        .put("ref", reply.ref().record())
                                        .put("time", reply.time())
                                        .put("text", reply.text())
                                        .put("truncated", reply.truncated()));
    }
}
