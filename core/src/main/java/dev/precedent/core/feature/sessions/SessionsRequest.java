package dev.precedent.core.feature.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(
        description = "List sessions, newest first, or show all that is known of one.",
        footer = """
        Examples:
          precedent sessions --project . --sort importance
          precedent sessions --meta 'wake[-1].meta.by=ci' --live
        """,
        tool = "List sessions, newest first, or describe one. Filters as in search.")
public record SessionsRequest(
        @Param(
                positional = true,
                label = "SESSION",
                help = "A key, an id, a prefix of either, or a title.",
                hint = "The one to describe")
        @Nullable
        String session,

        Filters filters,

        @Param(name = "title", label = "WORDS", help = "Words in the title.", hint = "Words in the title") @Nullable
        String givenTitle,

        @Param(
                label = "ORDER",
                defaultValue = "recent",
                help = "recent (default) or importance.",
                hint = "recent, importance")
        Sort sort,

        @Param(
                label = "TIER",
                defaultValue = "trivial",
                listed = false,
                help = "trivial, light, moderate, substantive or heavy.")
        Importance minImportance,

        @Param(
                label = "EXPR",
                listed = false,
                help = "TYPE[INDEX].PATH=VALUE over the records' own fields; repeatable.")
        List<MetaCondition> meta,

        @Param(help = "Sessions that are running now.", hint = "Running now")
        boolean live,

        @Param(name = "limit", help = "How many (default: 20; 0 for all).") @Nullable
        Integer givenLimit,

        @Param(label = "C", help = "The next page; pass the same filters.") @Nullable
        SessionsCursor cursor,

        TeamSwitch team,
        @Param(listed = false) Budget budget,
        Caller caller)
        implements QueryRequest<SessionsResult> {

    private static final int DEFAULT_LIMIT = 20;

    public SessionsRequest {
        if (cursor != null && (cursor.importance() > 0) != (sort == Sort.IMPORTANCE)) {
            throw PrecedentException.usage(
                    spell -> "The cursor is from a list in another order. Pass it with the same %s."
                            .formatted(spell.apply("sort")));
        }
    }

    public enum Sort implements Labelled {
        RECENT,
        IMPORTANCE
    }

    @Override
    public Filters selection() {
        return session == null ? filters : Filters.NONE.withSessions(List.of(session));
    }

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public SessionsResult run(QueryContext context) throws IOException {
        SessionLister lister = new SessionLister(
                context.history(),
                context.excerpts(),
                context.originals(),
                context.clock().instant());
        return session == null
                ? lister.list(this, context.scope(), context.deadline())
                : new SessionsResult.One(lister.describe(session, context.prices()));
    }

    public String title() {
        return requireNonNullElse(givenTitle, "");
    }

    int limit() {
        return requireNonNullElse(givenLimit, DEFAULT_LIMIT);
    }

    /** Scripted runs and subagents are only counted, unless a filter may be aimed at them. */
    boolean listsOnlyInteractive() {
        return caller.wantsText()
                && !live
                && title().isBlank()
                && meta.isEmpty()
                && filters.kinds().isEmpty()
                && filters.sessions().isEmpty()
                && filters.lineages().isEmpty();
    }
}
