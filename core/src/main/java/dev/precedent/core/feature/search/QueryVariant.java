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
 * One reading of what was typed. A search tries its readings from the strictest on, until one finds something.
 *
 * @param query what matches among the entries whose text is in a field
 * @param strict whether all that it matches holds every word
 */
record QueryVariant(Function<String, Query> query, boolean strict) {
    /** Tool output is most of the text and little of what people look for. */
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
            return List.of(parsed.plain() ? exact : everyWord);
        }
        QueryVariant partial = new QueryVariant(field -> parsed.relaxed(field), false);
        if (parsed.plain() || !parsed.hasOperators()) {
            return List.of(partial);
        }
        return parsed.topic().size() == parsed.words().size()
                ? List.of(exact, partial)
                : List.of(everyWord, exact, partial);
    }

    /** Every word, and filler too only if all words were asked for. */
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

    /** What matches among the entries that a search shows. */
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
