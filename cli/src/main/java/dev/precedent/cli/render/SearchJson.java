package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchResult;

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
                .put("corrections", result.corrections())
                .put("weak", result.weak())
                .put("total", result.total())
                .put("total_exact", result.totalExact())
                .put("timed_out", result.timedOut())
                .put("next", result.next())
                .put(
                        "hidden",
                        new JsonObject()
                                .put("injected", hidden.injected())
                                .put("copies", hidden.copies())
                                .put("echoes", hidden.selfCalls())
                                .put("own", hidden.own()))
                .put("notes", result.notes())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "hits",
                        result.hits().stream()
                                .map(hit ->
                                        explain ? ranked(hit).put("explain", EntryLayout.signals(hit)) : ranked(hit))
                                .toList());
    }

    private static JsonObject ranked(Hit hit) {
        return hit(hit).put("copy_count", hit.copyCount())
                .put("context", hit.context().stream().map(SearchJson::part).toList());
    }

    private static JsonObject part(Hit.Part part) {
        Excerpt excerpt = part.excerpt();
        return new JsonObject()
                .put("relation", part.relation())
                .put("ref", excerpt.ref().record())
                .put("time", excerpt.time())
                .put("role", excerpt.role())
                .put("text", excerpt.text())
                .put("truncated", excerpt.truncated());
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
