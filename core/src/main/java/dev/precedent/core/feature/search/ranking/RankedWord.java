package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A word or phrase as ranking counts it.
 *
 * @param importance 1, or less for a word that says little however rare it is
 */
public record RankedWord(QueryTerm queryTerm, float importance) {
    /** The words with which a question is put, as opposed to those that say what it is about. */
    private static final Set<String> FRAMING = Set.of(("decide decided decision reason reasoning rationale agree agreed"
                    + " settle settled conclude concluded exactly exact end ended turn turned happen happened command"
                    + " complain complained say said ask asked called use used try tried want wanted like one go went"
                    + " come came make made tell told give gave let still back once after before behind")
            .split(" ", -1));

    private static final float FRAMING_IMPORTANCE = 0.3f;

    /** Each character of a run without spaces is in two pairs. */
    private static final float PAIR_IMPORTANCE = 0.5f;

    /** Whether a word only serves to put the question, as "decide" does in "what did we decide about retries?". */
    public static boolean frames(ParsedQuery parsed, String word) {
        return parsed.plain() && FRAMING.contains(word.toLowerCase(Locale.ROOT));
    }

    public boolean isFraming() {
        return importance == FRAMING_IMPORTANCE;
    }

    /** Each word once, in the order typed. A run of Chinese or Japanese counts by its pairs of characters. */
    public static List<RankedWord> of(ParsedQuery parsed) {
        Map<String, RankedWord> words = new LinkedHashMap<>();
        for (QueryTerm queryTerm : parsed.queryTerms()) {
            List<QueryTerm> pieces = queryTerm.pieces();
            String typed = queryTerm.typed().toLowerCase(Locale.ROOT);
            if (pieces.isEmpty()) {
                words.putIfAbsent(typed, new RankedWord(queryTerm, frames(parsed, typed) ? FRAMING_IMPORTANCE : 1));
            }
            pieces.forEach(piece -> words.putIfAbsent(piece.typed(), new RankedWord(piece, PAIR_IMPORTANCE)));
        }
        return List.copyOf(words.values());
    }
}
