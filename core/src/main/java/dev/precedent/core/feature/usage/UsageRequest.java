package dev.precedent.core.feature.usage;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Count tokens, recorded and estimated cost, and context size.
        Each response counts once, for the session that first had it.
        """, footer = """
        Examples:
          precedent usage --by day --since 2w
          precedent usage a1b2c3d4e5 --turns
        """)
public record UsageRequest(
        @Param(positional = true, label = "SESSION", help = "One session; by default all that the filters select.")
        @Nullable
        String session,

        Filters filters,

        @Param(
                label = "GROUP",
                help =
                        "agent (default), model (default for one session), repository, project (its folder), day, week, month or session.")
        UsageReport.@Nullable Grouping by,

        @Param(help = "A row for each prompt, with the context's size after it.")
        boolean turns)
        implements QueryRequest<UsageReport> {

    public UsageRequest {
        if (turns && by != null) {
            throw PrecedentException.usage(spell ->
                    "%s and %s exclude each other. Give one.".formatted(spell.apply("turns"), spell.apply("by")));
        }
    }

    @Override
    public Filters selection() {
        return session == null ? filters : filters.withSessions(List.of(session));
    }

    @Override
    public UsageReport run(QueryContext context) throws IOException {
        UsageReport.Grouping defaultGrouping =
                session == null ? UsageReport.Grouping.AGENT : UsageReport.Grouping.MODEL;
        return new UsageAggregator(context, null)
                .report(turns ? UsageReport.Grouping.TURN : requireNonNullElse(by, defaultGrouping), context.home());
    }
}
