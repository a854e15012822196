package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.index.History;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs a search or a trail whose last word may be unfinished. If that word occurs nowhere but begins others, it is taken as a prefix. */
public record TypedSearch<R>(SearchRequest typed, Function<String, QueryRequest<R>> withWords)
        implements QueryRequest<R> {
    private static final int MIN_PREFIX_LENGTH = 3;

    public static TypedSearch<SearchResult> of(SearchRequest request) {
        return new TypedSearch<>(request, request::withWords);
    }

    public static TypedSearch<TrailResult> of(TrailRequest request) {
        return new TypedSearch<>(
                request.search(),
                words -> new TrailRequest(
                        List.of(words),
                        request.filters(),
                        request.limit(),
                        request.includeCurrent(),
                        request.team(),
                        request.budget(),
                        request.caller()));
    }

    @Override
    public Filters filters() {
        return typed.filters();
    }

    @Override
    public boolean includesTeam() {
        return typed.includesTeam();
    }

    public QueryRequest<R> asTyped() {
        return withWords.apply(typed.words());
    }

    @Override
    public R run(QueryContext context) throws IOException {
        ParsedQuery parsed =
                SearchContext.parse(context.history(), typed, context.excerpts().redactor());
        return withWords
                .apply(typed.words() + (endsInPrefix(parsed, context.history()) ? "*" : ""))
                .run(context);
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
