package dev.precedent.core.search;

import dev.precedent.core.history.Queries;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.ClassicSyntax;
import dev.precedent.core.query.Needle;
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
    private static final float WORK_WEIGHT = 0.6f;

    static List<Attempt> of(SearchRequest request, Question question) {
        if (request.words().isBlank()) {
            return List.of(new Attempt(Queries::hasText, true));
        }
        if (request.syntax() == SearchRequest.Syntax.LUCENE) {
            return List.of(new Attempt(field -> ClassicSyntax.parse(request.words(), field), true));
        }
        if (question.isEmpty()) {
            return List.of(new Attempt(field -> Queries.any(List.of()), true));
        }
        Attempt everyWord = new Attempt(
                field -> together(question.requiring(question.words(), field), request, question, field), true);
        Attempt topic = new Attempt(
                field -> together(question.requiring(question.topic(), field), request, question, field), true);
        Attempt partial = new Attempt(question::relaxed, false);
        if (request.syntax() == SearchRequest.Syntax.ALL_WORDS
                || question.words().isEmpty()) {
            return List.of(everyWord);
        }
        if (request.order() != SearchRequest.Order.RELEVANCE) {
            return List.of(question.plain() ? topic : everyWord);
        }
        if (question.plain() && !question.topic().isEmpty()) {
            return List.of(partial);
        }
        return question.topic().size() == question.words().size()
                ? List.of(everyWord, partial)
                : List.of(everyWord, topic, partial);
    }

    /** Words that stand as they were typed rank above the same words apart. */
    private static Query together(Query query, SearchRequest request, Question question, String field) {
        if (question.words().size() < 2 || !question.fixed().isEmpty()) {
            return query;
        }
        return Queries.preferring(
                query,
                Needle.phrase(request.words(), 0).map(phrase -> Queries.weighted(phrase.toQuery(field), 0.3f)).stream()
                        .toList());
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

    Query echoes() {
        return Queries.filtered(query.apply(Schema.ASIDE), List.of(Queries.term(Schema.FLAG, Schema.ECHO)));
    }
}
