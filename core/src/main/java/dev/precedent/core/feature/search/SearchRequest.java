package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A search.
 *
 * @param words in the search grammar; with none, the selected entries are listed
 * @param limit how many hits at most; 0 for all
 * @param cursor from the previous page of the same search
 * @param callers the id of the session that is asking, by its agent
 */
public record SearchRequest(
        String words,
        Filters filters,
        Syntax syntax,
        Order order,
        int limit,
        @Nullable String cursor,
        Map<String, String> callers) {
    public enum Order implements Labelled {
        RELEVANCE,
        OLDEST,
        NEWEST;

        Comparator<Candidate> comparator() {
            return switch (this) {
                case RELEVANCE -> Candidate.BEST_FIRST;
                case OLDEST -> Candidate.OLDEST_FIRST;
                case NEWEST -> Candidate.OLDEST_FIRST.reversed();
            };
        }
    }

    public enum Syntax {
        /** Plain words are ranked, and none of them is required. */
        FORGIVING,
        ALL_WORDS,
        LUCENE
    }

    public SearchRequest {
        if (limit < 0) {
            throw PrecedentException.usage("--limit cannot be negative. Use 0 for all hits.");
        }
    }

    public static SearchRequest of(String words) {
        return new SearchRequest(words, Filters.NONE, Syntax.FORGIVING, Order.RELEVANCE, 10, null, Map.of());
    }

    public SearchRequest with(Filters newFilters) {
        return new SearchRequest(words, newFilters, syntax, order, limit, cursor, callers);
    }

    public SearchRequest with(Syntax newSyntax) {
        return new SearchRequest(words, filters, newSyntax, order, limit, cursor, callers);
    }

    public SearchRequest with(Order newOrder) {
        return new SearchRequest(words, filters, syntax, newOrder, limit, cursor, callers);
    }

    public SearchRequest page(int newLimit, @Nullable String newCursor) {
        return new SearchRequest(words, filters, syntax, order, newLimit, newCursor, callers);
    }

    public SearchRequest askedBy(Map<String, String> sessions) {
        return new SearchRequest(words, filters, syntax, order, limit, cursor, sessions);
    }

    /** With no words there is no relevance, so a listing is newest first. */
    public Order effectiveOrder() {
        return order == Order.RELEVANCE && words.isBlank() ? Order.NEWEST : order;
    }
}
