package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.Fragment;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import org.jspecify.annotations.Nullable;

/** The fields that a hit, a match and an entry share. */
final class ExcerptJson {
    private ExcerptJson() {}

    static JsonObject of(Excerpt excerpt, @Nullable Double score) {
        SessionSummary session = excerpt.session();
        Ref ref = excerpt.ref();
        JsonObject json = new JsonObject()
                .put("ref", ref.record())
                .put("session", session.id())
                .put("session_key", session.key())
                .put("agent", session.agent())
                .put("project", session.project())
                .put("title", session.title())
                .put("time", excerpt.time())
                .put("role", excerpt.role())
                .put("subtype", excerpt.subtype())
                .put("tool", excerpt.tool())
                .put("status", excerpt.status())
                .put("file", excerpt.file())
                .put("line", ref.line())
                .put("part", excerpt.part())
                .put("offset", ref.offset())
                .put("text", excerpt.text())
                .put("score", score == null ? null : Math.round(score * 1000) / 1000.0)
                .put("copies", excerpt.copies())
                .put("abandoned", excerpt.is(Excerpt.Caveat.ABANDONED))
                .put("gone", excerpt.is(Excerpt.Caveat.GONE));
        if (excerpt.is(Excerpt.Caveat.SUPERSEDED)) {
            json.put("superseded", true);
        }
        return excerpt.fragments().size() == 1
                ? json
                : json.put(
                        "fragments",
                        excerpt.fragments().stream().map(Fragment::start).toList());
    }

    static JsonObject entry(Excerpt excerpt) {
        return of(excerpt, null).put("truncated", excerpt.truncated()).put("next", excerpt.rest());
    }
}
