package dev.precedent.core.feature.usage;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;

/** Asks for the usage of each day, split by another grouping whose name is each row's {@code detail}. */
public record DailyUsageRequest(
        Filters filters, @Param(defaultValue = "repository") UsageReport.Grouping by)
        implements QueryRequest<UsageReport> {
    @Override
    public UsageReport run(QueryContext context) throws IOException {
        return new UsageAggregator(context, by).report(UsageReport.Grouping.DAY, context.home());
    }
}
