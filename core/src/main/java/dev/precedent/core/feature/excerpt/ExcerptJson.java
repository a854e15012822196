package dev.precedent.core.feature.excerpt;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON fields that a search hit, a grep match and an entry share.
 *
 * @param role null for an original record that holds no entry
 * @param fragments where each fragment starts, if there are several
 */
public record ExcerptJson(
        String ref,
        String session,
        SourceKey sessionKey,
        String agent,
        @JsonInclude(NON_EMPTY) @Nullable String owner,
        @Nullable String project,
        @Nullable String title,
        @Nullable Instant time,
        @Nullable Role role,
        @Nullable String subtype,
        @Nullable String tool,
        @Nullable Outcome status,
        String file,
        long line,
        int part,
        int offset,
        String text,
        @Nullable Double score,
        List<Ref> copies,
        boolean abandoned,
        boolean gone,
        @JsonInclude(NON_DEFAULT) boolean superseded,
        @JsonInclude(NON_EMPTY) List<Ref> fragments) {

    public static ExcerptJson of(Excerpt excerpt, @Nullable Role role, @Nullable Double score) {
        SessionSummary session = excerpt.session();
        Ref ref = excerpt.ref();
        List<Ref> starts = excerpt.fragments().stream().map(Fragment::start).toList();
        return new ExcerptJson(
                ref.record(),
                session.id(),
                session.key(),
                session.agent(),
                session.owner(),
                session.project(),
                session.title(),
                excerpt.time(),
                role,
                excerpt.subtype(),
                excerpt.tool(),
                excerpt.status(),
                excerpt.file(),
                ref.line(),
                excerpt.part(),
                ref.offset(),
                excerpt.text(),
                score,
                excerpt.copies(),
                excerpt.is(Excerpt.Caveat.ABANDONED),
                excerpt.is(Excerpt.Caveat.GONE),
                excerpt.is(Excerpt.Caveat.SUPERSEDED),
                starts.size() > 1 ? starts : List.of());
    }
}
