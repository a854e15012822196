package dev.precedent.core.search;

import dev.precedent.core.history.Queries;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.ClassicSyntax;
import dev.precedent.core.query.Question;
import dev.precedent.core.schema.Schema;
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
record Attempt(Function<String, Query> query, boolean strict) {
    /** Tool output is most of the text and little of what people look for. */
    private static final float WORK_WEIGHT = 0.55f;

    static List<Attempt> of(SearchRequest request, Question question) {
        Attempt exact = exact(request, question);
        boolean relaxable = request.syntax() == SearchRequest.Syntax.FORGIVING
                && !question.topic().isEmpty();
        if (!relaxable) {
            return List.of(exact);
        }
        Attempt everyWord = new Attempt(field -> question.requiring(question.words(), field), true);
        if (request.order() != SearchRequest.Order.RELEVANCE) {
            return List.of(question.plain() ? exact : everyWord);
        }
        Attempt partial = new Attempt(field -> question.relaxed(field), false);
        if (question.plain() || !question.hasOperators()) {
            return List.of(partial);
        }
        return question.topic().size() == question.words().size()
                ? List.of(exact, partial)
                : List.of(everyWord, exact, partial);
    }

    /** Every word, and filler too only if all words were asked for. */
    static Attempt exact(SearchRequest request, Question question) {
        if (request.words().isBlank()) {
            return new Attempt(Queries::hasText, true);
        }
        if (request.syntax() == SearchRequest.Syntax.LUCENE) {
            return new Attempt(field -> ClassicSyntax.parse(request.words(), field, question.vocabulary()), true);
        }
        boolean withFiller = request.syntax() == SearchRequest.Syntax.ALL_WORDS
                || question.topic().isEmpty();
        return new Attempt(field -> question.requiring(withFiller ? question.words() : question.topic(), field), true);
    }

    /** What matches among the entries that a search shows. */
    Query shown(boolean withInjected) {
        List<Query> fields = new ArrayList<>(
                List.of(query.apply(Schema.TALK), Queries.weighted(query.apply(Schema.WORK), WORK_WEIGHT)));
        if (withInjected) {
            fields.add(injected());
        }
        return Queries.any(fields);
    }

    Query injected() {
        return Queries.filtered(query.apply(Schema.ASIDE), List.of(Queries.term(Schema.ROLE, Role.SYSTEM.label())));
    }
}
