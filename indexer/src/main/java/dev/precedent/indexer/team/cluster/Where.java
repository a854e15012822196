package dev.precedent.indexer.team.cluster;

import java.util.Collection;
import java.util.List;
import org.opensearch.client.json.JsonData;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Builds the cluster's queries. A value is always data, and never syntax. */
public final class Where {
    private Where() {}

    public static Query is(String field, String value) {
        return Query.of(query -> query.term(term -> term.field(field).value(FieldValue.of(value))));
    }

    public static Query is(TeamDocument.Type type) {
        return is(Fields.TYPE, type.label());
    }

    public static Query among(String field, Collection<?> values) {
        List<FieldValue> texts =
                values.stream().map(value -> FieldValue.of(value.toString())).toList();
        return Query.of(query -> query.terms(terms -> terms.field(field).terms(list -> list.value(texts))));
    }

    public static Query startsWith(String field, String start) {
        return Query.of(query -> query.prefix(prefix -> prefix.field(field).value(start)));
    }

    /** Ignores the case of ASCII letters. */
    public static Query contains(String field, String part) {
        return wildcard(field, "*" + literal(part) + "*");
    }

    public static Query isIgnoringCase(String field, String value) {
        return wildcard(field, literal(value));
    }

    public static Query endsWith(String field, String end) {
        return wildcard(field, "*" + literal(end));
    }

    private static Query wildcard(String field, String pattern) {
        return Query.of(query ->
                query.wildcard(wildcard -> wildcard.field(field).value(pattern).caseInsensitive(true)));
    }

    private static String literal(String text) {
        return text.replaceAll("[\\\\*?]", "\\\\$0");
    }

    /** Both ends are included. */
    public static Query between(String field, long first, long last) {
        return Query.of(query ->
                query.range(range -> range.field(field).gte(JsonData.of(first)).lte(JsonData.of(last))));
    }

    public static Query all(List<Query> filters) {
        return filtered(everything(), filters);
    }

    public static Query any(List<Query> choices) {
        return choices.isEmpty() ? nothing() : Query.of(query -> query.bool(bool -> bool.should(choices)));
    }

    public static Query not(Query excluded) {
        return Query.of(query -> query.bool(bool -> bool.mustNot(excluded)));
    }

    public static Query filtered(Query scored, List<Query> filters) {
        return Query.of(query -> query.bool(bool -> bool.must(scored).filter(filters)));
    }

    public static Query everything() {
        return Query.of(query -> query.matchAll(all -> all));
    }

    public static Query nothing() {
        return Query.of(query -> query.matchNone(none -> none));
    }
}
