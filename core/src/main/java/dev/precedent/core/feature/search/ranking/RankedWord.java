package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A query term with its importance for ranking: 1, or less for a framing word or a CJK bigram. */
public record RankedWord(QueryTerm queryTerm, float importance) {
    private static final Set<String> FRAMING = Set.of(("decide decided decision reason reasoning rationale agree agreed"
                    + " settle settled conclude concluded exactly exact end ended turn turned happen happened command"
                    + " complain complained say said ask asked called use used try tried want wanted like one go went"
                    + " come came make made tell told give gave let still back once after before behind")
            .split(" ", -1));

    private static final float FRAMING_IMPORTANCE = 0.3f;

    /** Halved, because each character of a CJK run is in two bigrams. */
    private static final float BIGRAM_IMPORTANCE = 0.5f;

    /** Whether a word only frames a question, as "decide" does in "what did we decide about retries?". */
    public static boolean isFraming(ParsedQuery parsed, String word) {
        return parsed.isQuestion() && FRAMING.contains(word.toLowerCase(Locale.ROOT));
    }

    public boolean isFraming() {
        return importance == FRAMING_IMPORTANCE;
    }

    /** The distinct words in query order, with a CJK run split into bigrams. */
    public static List<RankedWord> of(ParsedQuery parsed) {
        Map<String, RankedWord> words = new LinkedHashMap<>();
        for (QueryTerm queryTerm : parsed.queryTerms()) {
            List<QueryTerm> pieces = queryTerm.pieces();
            String typed = queryTerm.typed().toLowerCase(Locale.ROOT);
            if (pieces.isEmpty()) {
                words.putIfAbsent(typed, new RankedWord(queryTerm, isFraming(parsed, typed) ? FRAMING_IMPORTANCE : 1));
            }
            pieces.forEach(piece -> words.putIfAbsent(piece.typed(), new RankedWord(piece, BIGRAM_IMPORTANCE)));
        }
        return List.copyOf(words.values());
    }
}
