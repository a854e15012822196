package dev.precedent.core.feature.sessions;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which sessions to list.
 *
 * @param title words that the title must hold
 * @param fold whether to count scripted runs and subagents instead of listing them, unless they were asked for
 * @param limit 0 for all
 * @param cursor where the previous page ended
 */
public record SessionsRequest(
        Filters filters,
        String title,
        Sort sort,
        Importance least,
        List<MetaCondition> meta,
        boolean live,
        boolean fold,
        int limit,
        @Nullable SessionsCursor cursor) {
    public enum Sort implements Labelled {
        RECENT,
        IMPORTANCE
    }

    public SessionsRequest {
        if (limit < 0) {
            throw PrecedentException.usage("--limit cannot be negative. Use 0 for all sessions.");
        }
    }

    public static SessionsRequest of(Filters filters) {
        return new SessionsRequest(filters, "", Sort.RECENT, Importance.TRIVIAL, List.of(), false, false, 0, null);
    }

    boolean folds() {
        return fold
                && !live
                && title.isBlank()
                && meta.isEmpty()
                && filters.kinds().isEmpty()
                && filters.sessions().isEmpty()
                && filters.lineages().isEmpty();
    }
}
