package dev.precedent.indexer.team.cluster;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch._types.SortOptions;
import org.opensearch.client.opensearch._types.SortOrder;
import org.opensearch.client.opensearch._types.query_dsl.Query;
import org.opensearch.client.opensearch.core.msearch.MultisearchBody;

/**
 * One search of the team's index.
 *
 * @param order empty for the best matches first
 * @param onePer a field of which each value is returned only once, if it is not null
 */
public record TeamLookup(
        Query query,
        int size,
        List<SortOptions> order,
        @Nullable String onePer) {
    /** The most that a cluster returns at once, by default. */
    public static final int MAX_SIZE = 10_000;

    public TeamLookup {
        size = Math.min(size, MAX_SIZE);
    }

    public static TeamLookup best(Query query, int size) {
        return new TeamLookup(query, size, List.of(), null);
    }

    public TeamLookup ascending(String... fields) {
        return new TeamLookup(
                query,
                size,
                Stream.of(fields).map(field -> by(field, SortOrder.Asc)).toList(),
                onePer);
    }

    public TeamLookup descending(String field) {
        return new TeamLookup(query, size, List.of(by(field, SortOrder.Desc)), onePer);
    }

    public TeamLookup onePer(String field) {
        return new TeamLookup(query, size, order, field);
    }

    private static SortOptions by(String field, SortOrder direction) {
        return SortOptions.of(sort -> sort.field(one -> one.field(field).order(direction)));
    }

    MultisearchBody body(List<FieldValue> after) {
        MultisearchBody.Builder body =
                new MultisearchBody.Builder().query(query).size(size).trackTotalHits(total -> total.enabled(false));
        if (!order.isEmpty()) {
            body.sort(order);
        }
        if (!after.isEmpty()) {
            body.searchAfter(after);
        }
        return (onePer == null ? body : body.collapse(collapse -> collapse.field(onePer))).build();
    }
}
