package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.StopWords;
import dev.precedent.core.text.Unicode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;

/**
 * A query in the default syntax, split into clauses.
 *
 * @param fixed the phrases and operator clauses, which are always required
 * @param words the bare words, in order
 * @param isQuestion whether it reads as a question, so that not all of its words are expected to match
 */
public record ParsedQuery(List<Clause> fixed, List<QueryTerm> words, boolean isQuestion, Vocabulary vocabulary) {
    public static ParsedQuery parse(String input, Vocabulary vocabulary) {
        requireWithinLimits(input);
        List<Clause> clauses = DefaultSyntax.parse(Unicode.wellFormed(input), vocabulary);
        List<Clause> fixed = new ArrayList<>();
        List<QueryTerm> words = new ArrayList<>();
        for (Clause clause : clauses) {
            if (clause instanceof QueryTerm queryTerm && !queryTerm.isPhrase()) {
                words.add(queryTerm);
            } else {
                fixed.add(clause);
            }
        }
        return new ParsedQuery(fixed, words, readsAsQuestion(input.strip(), words), vocabulary);
    }

    static void requireWithinLimits(String input) {
        if (input.length() > Limits.QUERY_CHARACTERS || input.strip().split("\\s+", -1).length > Limits.QUERY_WORDS) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query is over the limit of %d words or %d characters. A few distinctive words find more."
                            .formatted(Limits.QUERY_WORDS, Limits.QUERY_CHARACTERS));
        }
    }

    private static boolean readsAsQuestion(String input, List<QueryTerm> words) {
        if (words.size() < 3) {
            return false;
        }
        return input.endsWith("?")
                || StopWords.opensQuestion(words.getFirst().typed().toLowerCase(Locale.ROOT));
    }

    /** The bare words without stop words, unless the query has nothing else. */
    public List<QueryTerm> topic() {
        List<QueryTerm> topic =
                words.stream().filter(word -> !word.isStopWord()).toList();
        return topic.isEmpty() && fixed.isEmpty() ? words : topic;
    }

    /** Whether the query uses AND, OR or NOT. */
    public boolean hasOperators() {
        return fixed.stream().anyMatch(clause -> !(clause instanceof QueryTerm));
    }

    public ParsedQuery corrected(Map<QueryTerm, String> spellings) {
        List<QueryTerm> corrected = words.stream()
                .map(word -> Optional.ofNullable(spellings.get(word))
                        .flatMap(spelling -> QueryTerm.word(spelling, vocabulary))
                        .orElse(word))
                .toList();
        return new ParsedQuery(fixed, corrected, isQuestion, vocabulary);
    }

    public boolean isEmpty() {
        return fixed.isEmpty() && words.isEmpty();
    }

    /** The topic words, and the terms of the fixed clauses that are not negated. */
    public List<QueryTerm> queryTerms() {
        List<QueryTerm> queryTerms = new ArrayList<>(topic());
        queryTerms.addAll(Clause.queryTermsOf(fixed));
        return queryTerms;
    }

    public Query requiring(List<QueryTerm> required, String field) {
        List<Clause> clauses = new ArrayList<>(fixed);
        clauses.addAll(required);
        return new Clause.All(clauses).toQuery(field);
    }

    /** Requires the fixed clauses, and also one topic word if those clauses are all negations. */
    public Query relaxed(String field) {
        BooleanQuery.Builder words = new BooleanQuery.Builder();
        topic().forEach(word -> words.add(word.toPartialQuery(field), Occur.SHOULD));
        if (fixed.isEmpty()) {
            return words.build();
        }
        Query required = requiring(List.of(), field);
        return Clause.queryTermsOf(fixed).isEmpty()
                ? Queries.all(List.of(required, words.build()))
                : Queries.preferring(required, List.of(words.build()));
    }
}
