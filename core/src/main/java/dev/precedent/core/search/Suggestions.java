package dev.precedent.core.search;

import static java.util.Comparator.comparingDouble;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.query.Trace;
import dev.precedent.core.redact.Gate;
import dev.precedent.core.redact.Redaction;
import dev.precedent.core.schema.Row;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/** Finds the words in the index that a missing one may have meant. */
record Suggestions(History history, Gate gate) {
    private static final int MOST = 3;
    private static final int CONSIDERED = 8;
    private static final int ENTRIES_CHECKED = 5;

    private record Near(String word, float similarity, int entries) {}

    List<String> to(String word) throws IOException {
        if (word.length() < 4) {
            return List.of();
        }
        Map<String, Near> near = new HashMap<>();
        for (String field : List.of(Schema.TALK, Schema.WORK)) {
            Terms terms = MultiTerms.getTerms(history.reader(), field);
            FuzzyTermsEnum similar = terms == null
                    ? null
                    : new FuzzyTermsEnum(terms, new Term(field, word), word.length() < 6 ? 1 : 2, 0, true);
            for (BytesRef term = similar == null ? null : similar.next();
                    similar != null && term != null;
                    term = similar.next()) {
                Near found = new Near(term.utf8ToString(), similar.getBoost(), similar.docFreq());
                near.merge(
                        found.word(),
                        found,
                        (one, other) -> new Near(one.word(), one.similarity(), one.entries() + other.entries()));
            }
        }
        List<String> suggestions = new ArrayList<>();
        Comparator<Near> best = comparingDouble(Near::similarity)
                .thenComparingInt(Near::entries)
                .reversed()
                .thenComparing(Near::word);
        for (Near candidate : near.values().stream()
                .filter(one -> Character.isLetter(one.word().charAt(0)))
                .sorted(best)
                .limit(CONSIDERED)
                .toList()) {
            if (suggestions.size() < MOST && standsOutsideSecrets(candidate.word())) {
                suggestions.add(gate.line(candidate.word()));
            }
        }
        return suggestions;
    }

    /** The index holds unmasked text, so a near miss on a password would otherwise be corrected to it. */
    private boolean standsOutsideSecrets(String word) throws IOException {
        Highlighter finder =
                new Highlighter(List.of(new Highlighter.Target(List.of(new Trace(List.of(word::equals), false)), 1)));
        Query query = Queries.any(List.of(Queries.term(Schema.TALK, word), Queries.term(Schema.WORK, word)));
        int[] documents = Arrays.stream(history.searcher().search(query, ENTRIES_CHECKED).scoreDocs)
                .mapToInt(hit -> hit.doc)
                .sorted()
                .toArray();
        Gate cautious = gate.atLeast(Redaction.CAUTIOUS);
        for (Row row : Row.of(history.reader(), documents)) {
            String text = history.entries().load(row).text();
            if (finder.matches(text).stream()
                    .limit(ENTRIES_CHECKED)
                    .anyMatch(match -> cautious.masks(text, match.span()).isEmpty())) {
                return true;
            }
        }
        return false;
    }
}
