package dev.precedent.core.query;

import dev.precedent.core.history.Queries;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Filler;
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
public record Question(List<Clause> fixed, List<Needle> words, boolean plain, Vocabulary vocabulary) {
    public static Question parse(String input, Vocabulary vocabulary) {
        requireWithinLimits(input);
        List<Clause> clauses = Parser.parse(Unicode.wellFormed(input), vocabulary);
        List<Clause> fixed = new ArrayList<>();
        List<Needle> words = new ArrayList<>();
        for (Clause clause : clauses) {
            if (clause instanceof Needle needle && !needle.isPhrase()) {
                words.add(needle);
            } else {
                fixed.add(clause);
            }
        }
        return new Question(fixed, words, readsAsSentence(input.strip(), words), vocabulary);
    }

    static void requireWithinLimits(String input) {
        if (input.length() > Limits.QUERY_CHARACTERS || input.strip().split("\\s+", -1).length > Limits.QUERY_WORDS) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query is over the limit of %d words or %d characters. A few distinctive words find more."
                            .formatted(Limits.QUERY_WORDS, Limits.QUERY_CHARACTERS));
        }
    }

    private static boolean readsAsSentence(String input, List<Needle> words) {
        if (words.size() < 3) {
            return false;
        }
        return input.endsWith("?")
                || Filler.opensQuestion(words.getFirst().typed().toLowerCase(Locale.ROOT));
    }

    /** The bare words that say what it is about: all but filler, unless there is nothing else. */
    public List<Needle> topic() {
        List<Needle> topic = words.stream().filter(word -> !word.isFiller()).toList();
        return topic.isEmpty() && fixed.isEmpty() ? words : topic;
    }

    /** Whether it has AND, OR or NOT, with which someone has said exactly what must match. */
    public boolean hasOperators() {
        return fixed.stream().anyMatch(clause -> !(clause instanceof Needle));
    }

    /** The same question with other spellings of some bare words. */
    public Question corrected(Map<Needle, String> spellings) {
        List<Needle> corrected = words.stream()
                .map(word -> Optional.ofNullable(spellings.get(word))
                        .flatMap(spelling -> Needle.word(spelling, vocabulary))
                        .orElse(word))
                .toList();
        return new Question(fixed, corrected, plain, vocabulary);
    }

    public boolean isEmpty() {
        return fixed.isEmpty() && words.isEmpty();
    }

    /** Everything whose presence counts. */
    public List<Needle> needles() {
        List<Needle> needles = new ArrayList<>(topic());
        needles.addAll(Clause.needlesOf(fixed));
        return needles;
    }

    /** Requires the fixed clauses and these words. */
    public Query requiring(List<Needle> required, String field) {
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
        return Clause.needlesOf(fixed).isEmpty()
                ? Queries.all(List.of(required, words.build()))
                : Queries.preferring(required, List.of(words.build()));
    }
}
