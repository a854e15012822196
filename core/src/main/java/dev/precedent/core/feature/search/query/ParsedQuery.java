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
 * What was typed, taken apart.
 *
 * @param fixed the phrases and operators, which are never relaxed
 * @param words the bare words, in order
 * @param plain whether it reads as a sentence, whose words nobody expects to find all together
 */
public record ParsedQuery(List<Clause> fixed, List<QueryTerm> words, boolean plain, Vocabulary vocabulary) {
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
        return new ParsedQuery(fixed, words, readsAsSentence(input.strip(), words), vocabulary);
    }

    static void requireWithinLimits(String input) {
        if (input.length() > Limits.QUERY_CHARACTERS || input.strip().split("\\s+", -1).length > Limits.QUERY_WORDS) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query is over the limit of %d words or %d characters. A few distinctive words find more."
                            .formatted(Limits.QUERY_WORDS, Limits.QUERY_CHARACTERS));
        }
    }

    private static boolean readsAsSentence(String input, List<QueryTerm> words) {
        if (words.size() < 3) {
            return false;
        }
        return input.endsWith("?")
                || StopWords.opensQuestion(words.getFirst().typed().toLowerCase(Locale.ROOT));
    }

    /** The bare words that say what it is about: all but filler, unless there is nothing else. */
    public List<QueryTerm> topic() {
        List<QueryTerm> topic =
                words.stream().filter(word -> !word.isStopWord()).toList();
        return topic.isEmpty() && fixed.isEmpty() ? words : topic;
    }

    /** Whether it has AND, OR or NOT, with which someone has said exactly what must match. */
    public boolean hasOperators() {
        return fixed.stream().anyMatch(clause -> !(clause instanceof QueryTerm));
    }

    /** The same question with other spellings of some bare words. */
    public ParsedQuery corrected(Map<QueryTerm, String> spellings) {
        List<QueryTerm> corrected = words.stream()
                .map(word -> Optional.ofNullable(spellings.get(word))
                        .flatMap(spelling -> QueryTerm.word(spelling, vocabulary))
                        .orElse(word))
                .toList();
        return new ParsedQuery(fixed, corrected, plain, vocabulary);
    }

    public boolean isEmpty() {
        return fixed.isEmpty() && words.isEmpty();
    }

    /** Everything whose presence counts. */
    public List<QueryTerm> queryTerms() {
        List<QueryTerm> queryTerms = new ArrayList<>(topic());
        queryTerms.addAll(Clause.queryTermsOf(fixed));
        return queryTerms;
    }

    /** Requires the fixed clauses and these words. */
    public Query requiring(List<QueryTerm> required, String field) {
        List<Clause> clauses = new ArrayList<>(fixed);
        clauses.addAll(required);
        return new Clause.All(clauses).toQuery(field);
    }

    /** Requires the fixed clauses and one word of the topic. Beside a phrase, none need be found. */
    public Query relaxed(String field) {
        BooleanQuery.Builder words = new BooleanQuery.Builder();
        topic().forEach(word -> words.add(word.loosely(field), Occur.SHOULD));
        if (fixed.isEmpty()) {
            return words.build();
        }
        Query required = requiring(List.of(), field);
        return Clause.queryTermsOf(fixed).isEmpty()
                ? Queries.all(List.of(required, words.build()))
                : Queries.preferring(required, List.of(words.build()));
    }
}
