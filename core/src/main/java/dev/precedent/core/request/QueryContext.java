package dev.precedent.core.request;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Scope;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.price.PriceTable;
import java.time.Clock;

/**
 * What a query may read: one snapshot of the index, for one thread.
 *
 * @param scope the request's filters, resolved against that snapshot
 * @param excerpts the only way to put recorded text into a result, since it redacts
 */
public record QueryContext(
        History history,
        Scope scope,
        ExcerptFactory excerpts,
        OriginalRecords originals,
        Coverage coverage,
        Deadline deadline,
        Home home,
        PriceTable prices,
        Clock clock) {}
