package dev.precedent.core.feature.projects;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.TimeSpan;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

@Help(description = """
        Tell what was done, by project and day.
        Shows requests with their outcomes, commits and pull requests; by default of the last 7 days.
        """, footer = """
        Examples:
          precedent recap --since monday --project .
          precedent recap --since 'last week' --until 'last week'
        """)
public record RecapRequest(Filters filters, Budget budget, Caller caller) implements QueryRequest<Recap> {
    private static final Duration DEFAULT_PERIOD = Duration.ofDays(7);

    @Override
    public Filters selection() {
        if (filters.from() != null
                || !filters.sessions().isEmpty()
                || !filters.lineages().isEmpty()) {
            return filters;
        }
        Instant start =
                requireNonNullElse(filters.until(), caller.clock().instant()).minus(DEFAULT_PERIOD);
        return filters.withSince(new TimeSpan(start, start));
    }

    @Override
    public Recap run(QueryContext context) throws IOException {
        return new RecapBuilder(context).build();
    }
}
