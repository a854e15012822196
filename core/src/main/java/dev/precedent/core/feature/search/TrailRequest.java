package dev.precedent.core.feature.search;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.List;

@Help(
        description = """
        Follow a topic across sessions, oldest first.
        Shows its first and latest exchange, and between them those that discuss a choice.
        """,
        footer = """
        Examples:
          precedent trail retry backoff --project .
          precedent trail --edited src/payments
        """,
        tool =
                "Follow a topic across sessions, oldest first, to see whether a decision still stands. Filters as in search.")
public record TrailRequest(
        @Param(
                positional = true,
                label = "WORDS",
                help = "The topic, as for search.",
                hint = "1-3 words that name the topic")
        List<String> query,

        Filters filters,

        @Param(defaultValue = "12", help = "How many steps (default: 12; 0 for all).")
        int limit,

        @Param(listed = false, help = SearchRequest.INCLUDE_CURRENT)
        boolean includeCurrent,

        TeamSwitch team,
        Budget budget,
        Caller caller)
        implements QueryRequest<TrailResult> {

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public TrailResult run(QueryContext context) throws IOException {
        context.scope().widenEditsToExchanges();
        return new Trail(context.history(), context.scope(), context.excerpts(), search(), context.deadline()).run();
    }

    public SearchRequest search() {
        return new SearchRequest(
                query,
                filters,
                limit,
                SearchRequest.Order.RELEVANCE,
                null,
                false,
                false,
                false,
                includeCurrent,
                team,
                budget,
                caller);
    }
}
