package dev.precedent.cli.render;

import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.Answer;
import java.util.List;

/** A digest as JSON. */
public final class DigestJson {
    private DigestJson() {}

    public static JsonObject of(Answer<Digest> answer) {
        Digest digest = answer.value();
        JsonObject json = new JsonObject()
                .put("session", SessionsView.json(digest.session()))
                .put("importance", digest.importance())
                .put("last_requests", points(digest.requests()))
                .put("outcome", digest.outcome() == null ? null : point(digest.outcome()))
                .put("unanswered", digest.unanswered())
                .put("goal", digest.goal() == null ? null : point(digest.goal()))
                .put(
                        "failures",
                        digest.failures().shown().stream()
                                .map(failure -> point(failure.call())
                                        .put("error", failure.error())
                                        .put("fixed", failure.fixedAt() != null)
                                        .put("fixed_at", failure.fixedAt()))
                                .toList())
                .put("files_changed", points(digest.changed().shown()))
                .put("files_read", points(digest.read().shown()))
                .put("commands", points(digest.commands().shown()))
                .put("summaries", points(digest.summaries().shown()))
                .put(
                        "totals",
                        new JsonObject()
                                .put("failures", digest.failures().total())
                                .put("files_changed", digest.changed().total())
                                .put("files_read", digest.read().total())
                                .put("commands", digest.commands().total())
                                .put("summaries", digest.summaries().total()))
                .put("conversation", points(digest.conversation()));
        return JsonObject.root()
                .put("coverage", CoverageView.json(answer.coverage()))
                .put("digest", json);
    }

    private static List<JsonObject> points(List<Digest.Point> points) {
        return points.stream().map(DigestJson::point).toList();
    }

    private static JsonObject point(Digest.Point point) {
        return new JsonObject()
                .put("ref", point.ref().record())
                .put("time", point.time())
                .put("label", point.label())
                .put("text", point.text())
                .put("truncated", point.truncated());
    }
}
