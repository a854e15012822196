package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ClassicSyntax;
import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.search.Query;

/**
 * One interpretation of a query. A search tries the variants, strictest first, until one has a match.
 *
 * @param query builds the Lucene query for a text field
 * @param strict whether every match contains all the words
 */
record QueryVariant(Function<String, Query> query, boolean strict) {
    /** Tool output is most of the text, but rarely what people search for. */
    private static final float TOOL_TEXT_WEIGHT = 0.55f;

    static List<QueryVariant> of(SearchRequest request, ParsedQuery parsed) {
        QueryVariant exact = exact(request, parsed);
        boolean relaxable = request.syntax() == SearchRequest.Syntax.FORGIVING
                && !parsed.topic().isEmpty();
        if (!relaxable) {
            return List.of(exact);
        }
        QueryVariant everyWord = new QueryVariant(field -> parsed.requiring(parsed.words(), field), true);
        if (request.order() != SearchRequest.Order.RELEVANCE) {
            return List.of(parsed.isQuestion() ? exact : everyWord);
        }
        QueryVariant partial = new QueryVariant(field -> parsed.relaxed(field), false);
        if (parsed.isQuestion() || !parsed.hasOperators()) {
            return List.of(partial);
        }
        return parsed.topic().size() == parsed.words().size()
                ? List.of(exact, partial)
                : List.of(everyWord, exact, partial);
    }

    /** Requires every word. Stop words count only with {@code --all-words}, or if there are no other words. */
    static QueryVariant exact(SearchRequest request, ParsedQuery parsed) {
        if (request.words().isBlank()) {
            return new QueryVariant(Queries::hasText, true);
        }
        if (request.syntax() == SearchRequest.Syntax.LUCENE) {
            return new QueryVariant(field -> ClassicSyntax.parse(request.words(), field, parsed.vocabulary()), true);
        }
        boolean withStopWord = request.syntax() == SearchRequest.Syntax.ALL_WORDS
                || parsed.topic().isEmpty();
        return new QueryVariant(field -> parsed.requiring(withStopWord ? parsed.words() : parsed.topic(), field), true);
    }

    /** The query over all fields that a search shows. */
    Query shown(boolean withInjected) {
        List<Query> fields = new ArrayList<>(List.of(
                query.apply(Schema.CONVERSATION), Queries.weighted(query.apply(Schema.TOOL_TEXT), TOOL_TEXT_WEIGHT)));
        if (withInjected) {
            fields.add(injected());
        }
        return Queries.any(fields);
    }

    Query injected() {
        return Queries.filtered(
                query.apply(Schema.BOILERPLATE), List.of(Queries.term(Schema.ROLE, Role.SYSTEM.label())));
    }
}
