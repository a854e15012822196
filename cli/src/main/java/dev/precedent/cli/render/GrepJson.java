package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.grep.GrepCursor;
import dev.precedent.core.feature.grep.GrepRequest;
import dev.precedent.core.feature.grep.GrepResult;

/** What a pattern matched, as JSON. */
public final class GrepJson {
    private GrepJson() {}

    public static JsonObject of(Answer<GrepResult> answer, GrepRequest request) {
        GrepResult result = answer.value();
        JsonObject json = JsonObject.root()
                .put("count", result.total())
                .put("limited", result.limited())
                .put(
                        "next",
                        result.after(result.size(), request)
                                .map(GrepCursor::toString)
                                .orElse(null))
                .put("timed_out", result.timedOut())
                .put("coverage", CoverageView.json(answer.coverage()));
        return request.has(GrepRequest.Flag.SESSIONS)
                ? json.put(
                        "sessions",
                        result.sessions().stream().map(GrepJson::json).toList())
                : json.put(
                        "matches", result.matches().stream().map(GrepJson::json).toList());
    }

    private static JsonObject json(GrepResult.SessionCount count) {
        return SessionsView.json(count.session())
                .put("count", count.count())
                .put("first", count.first())
                .put("last", count.last())
                .put("ref", count.example());
    }

    private static JsonObject json(GrepResult.Match match) {
        JsonObject json = ExcerptJson.of(match.excerpt(), null);
        return match.bookkeeping() ? json.put("role", null) : json;
    }
}
