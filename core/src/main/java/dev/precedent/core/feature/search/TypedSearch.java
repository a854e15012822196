package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.index.History;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.util.Optional;

/** A search whose last word may be unfinished. If that word occurs nowhere but begins others, it is taken as a prefix. */
public record TypedSearch(SearchRequest typed) implements QueryRequest<SearchResult> {
    private static final int MIN_PREFIX_LENGTH = 3;

    @Override
    public Filters filters() {
        return typed.filters();
    }

    @Override
    public SearchResult run(QueryContext context) throws IOException {
        ParsedQuery parsed =
                SearchContext.parse(context.history(), typed, context.excerpts().redactor());
        return (endsInPrefix(parsed, context.history()) ? typed.withWords(typed.words() + "*") : typed).run(context);
    }

    private boolean endsInPrefix(ParsedQuery parsed, History history) throws IOException {
        QueryTerm last = parsed.words().isEmpty() ? null : parsed.words().getLast();
        if (last == null
                || last.typed().length() < MIN_PREFIX_LENGTH
                || !typed.words().endsWith(last.typed())
                || !EmptyResultExplainer.occursNowhere(history, last)) {
            return false;
        }
        Optional<QueryTerm> prefix = QueryTerm.prefix(last.typed(), parsed.vocabulary());
        return prefix.isPresent() && !EmptyResultExplainer.occursNowhere(history, prefix.get());
    }
}
