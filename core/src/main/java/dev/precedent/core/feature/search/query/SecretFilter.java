package dev.precedent.core.feature.search.query;

import java.util.List;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.search.Query;

/** Keeps a query from matching text that would be masked, so that no search can confirm a secret. */
public interface SecretFilter {
    /** Excludes nothing, for a caller that checks the matches itself or an index that holds no secret. */
    SecretFilter NONE = (query, masked, needed) -> query;

    /**
     * Returns the query without the entries in which it matches only masked text.
     *
     * @param masked matches the entries in which any of its terms is masked
     * @param needed queries that must each match outside masked text
     */
    Query apply(Query query, Query masked, List<SpanQuery> needed);
}
