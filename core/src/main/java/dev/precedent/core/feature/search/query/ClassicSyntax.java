package dev.precedent.core.feature.search.query;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RegexLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** Parses Lucene's classic syntax for {@code --lucene}. Words are analysed as in the default syntax. */
public final class ClassicSyntax {
    private static final Set<String> KEYWORD_FIELDS =
            Set.of(Schema.ROLE, Schema.TOOL, Schema.STATUS, Schema.MODEL, Schema.BRANCH);

    private ClassicSyntax() {}

    public static Query parse(String input, String field, Vocabulary vocabulary) {
        ParsedQuery.requireWithinLimits(input);
        try (Analyzer lowerCasing = new StandardAnalyzer()) {
            return Queries.filtered(
                    new FieldParser(field, lowerCasing, vocabulary).parse(input), List.of(Queries.hasText(field)));
        } catch (ParseException | IllegalArgumentException | TooComplexToDeterminizeException | StackOverflowError e) {
            String cause = requireNonNullElse(e.getMessage(), "It is nested too deeply.")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new PrecedentException(
                    PrecedentException.Kind.USAGE,
                    spell -> "Not valid Lucene syntax: %s Leave out %s to search for it as text."
                            .formatted(cause, spell.apply("lucene")),
                    e);
        }
    }

    /** One highlight query for each leaf on {@link HighlightQueries#FIELD} that is not negated. */
    public static List<SpanQuery> highlightQueries(Query query) {
        List<SpanQuery> leaves = new ArrayList<>();
        query.visit(new QueryVisitor() {
            @Override
            public boolean acceptField(String field) {
                return field.equals(HighlightQueries.FIELD);
            }

            @Override
            public void consumeTerms(Query leaf, Term... terms) {
                leaves.add(HighlightQueries.anyTerm(
                        Arrays.stream(terms).map(Term::text).toList()));
            }

            @Override
            public void consumeTermsMatching(Query leaf, String field, Supplier<ByteRunAutomaton> automaton) {
                leaves.add(HighlightQueries.expanded((MultiTermQuery) leaf));
            }
        });
        return leaves;
    }

    private static final class FieldParser extends QueryParser {
        private final Vocabulary vocabulary;

        FieldParser(String field, Analyzer analyzer, Vocabulary vocabulary) {
            super(field, analyzer);
            this.vocabulary = vocabulary;
            setDefaultOperator(Operator.AND);
            setSplitOnWhitespace(true);
            setAllowLeadingWildcard(true);
        }

        @Override
        protected @Nullable Query getFieldQuery(String name, String text, boolean quoted) throws ParseException {
            return quoted ? getFieldQuery(name, text, 0) : leaf(name, text, QueryTerm.word(text, vocabulary));
        }

        @Override
        protected @Nullable Query getFieldQuery(String name, String text, int slop) throws ParseException {
            return leaf(name, text, QueryTerm.phrase(text, slop, vocabulary));
        }

        @Override
        protected Query getRegexpQuery(String name, String expression) throws ParseException {
            RegexLimits.check(expression);
            return filtered(name, field -> super.getRegexpQuery(field, expression));
        }

        @Override
        protected Query getPrefixQuery(String name, String prefix) throws ParseException {
            return filtered(name, field -> super.getPrefixQuery(field, prefix));
        }

        @Override
        protected Query getWildcardQuery(String name, String pattern) throws ParseException {
            return filtered(name, field -> super.getWildcardQuery(field, pattern));
        }

        @Override
        protected Query getFuzzyQuery(String name, String word, float similarity) throws ParseException {
            return filtered(name, field -> super.getFuzzyQuery(field, word, similarity));
        }

        @Override
        protected Query getRangeQuery(String name, String from, String to, boolean withFrom, boolean withTo)
                throws ParseException {
            return filtered(name, field -> super.getRangeQuery(field, from, to, withFrom, withTo));
        }

        private interface QueryForField {
            Query of(String field) throws ParseException;
        }

        private Query filtered(String name, QueryForField query) throws ParseException {
            if (KEYWORD_FIELDS.contains(name) || name.equals("*")) {
                return query.of(name);
            }
            requireTextField(name);
            List<SpanQuery> needed = highlightQueries(query.of(HighlightQueries.FIELD));
            return vocabulary.secretFilter().apply(query.of(getField()), query.of(Schema.MASKED), needed);
        }

        private void requireTextField(String name) throws ParseException {
            if (!name.equals(getField()) && !name.equals("text")) {
                throw new ParseException("'%s' is not a field; the fields are text, %s."
                        .formatted(name, String.join(", ", new TreeSet<>(KEYWORD_FIELDS))));
            }
        }

        private @Nullable Query leaf(String name, String text, Optional<QueryTerm> queryTerm) throws ParseException {
            if (KEYWORD_FIELDS.contains(name)) {
                return Queries.term(name, name.equals(Schema.TOOL) ? text.toLowerCase(Locale.ROOT) : text);
            }
            requireTextField(name);
            return queryTerm.map(found -> found.toQuery(getField())).orElse(null);
        }
    }
}
