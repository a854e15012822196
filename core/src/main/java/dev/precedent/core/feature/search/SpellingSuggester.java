package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.feature.search.query.HighlightQueries;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.WordForms;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/** Suggests indexed words for a query word that occurs nowhere. */
record SpellingSuggester(History history, Redactor redactor) {
    private static final int MAX_SUGGESTIONS = 3;
    private static final int MAX_CANDIDATES = 8;
    private static final int ENTRIES_CHECKED = 5;

    private static final int MIN_LENGTH_TO_SUGGEST = 4;
    private static final int MIN_LENGTH_TO_CORRECT = 5;
    private static final int MIN_LENGTH_TO_SHORTEN = 7;

    /** From these lengths on, a suggestion or a correction may be two edits away from the word. */
    private static final int TWO_EDITS_TO_SUGGEST = 6;

    private static final int TWO_EDITS_TO_CORRECT = 9;

    /** A correction must be this many times more frequent than any other word at the same edit distance. */
    private static final int CLEAR_LEAD = 4;

    private record Near(String word, int edits, int entries) {}

    List<String> suggest(String word) throws IOException {
        List<String> suggestions = new ArrayList<>();
        for (Near candidate : near(word)) {
            if (suggestions.size() < MAX_SUGGESTIONS && occursUnmasked(candidate.word())) {
                suggestions.add(redactor.line(candidate.word()));
            }
        }
        return suggestions;
    }

    /** Returns a correction only if one candidate is clearly the best. */
    Optional<String> correction(String word) throws IOException {
        if (word.length() < MIN_LENGTH_TO_CORRECT || !word.chars().allMatch(Character::isLetter)) {
            return Optional.empty();
        }
        int edits = word.length() < TWO_EDITS_TO_CORRECT ? 1 : 2;
        List<Near> near = near(word).stream()
                .filter(one -> one.edits() <= edits
                        // Dropping a letter from a short word too often gives an unrelated word.
                        && (one.word().length() >= word.length() || word.length() >= MIN_LENGTH_TO_SHORTEN)
                        && one.word().charAt(0) == word.charAt(0)
                        && one.word().chars().allMatch(Character::isLetter))
                .toList();
        if (near.isEmpty()) {
            return Optional.empty();
        }
        Near best = near.getFirst();
        Set<String> forms = WordForms.of(best.word());
        boolean ambiguous = near.stream()
                .anyMatch(other -> other.edits() == best.edits()
                        && !forms.contains(other.word())
                        && other.entries() * CLEAR_LEAD > best.entries());
        return !ambiguous && occursUnmasked(best.word()) ? Optional.of(best.word()) : Optional.empty();
    }

    /** Sorted by edit distance, then by descending frequency. */
    private List<Near> near(String word) throws IOException {
        if (word.length() < MIN_LENGTH_TO_SUGGEST) {
            return List.of();
        }
        int maxEdits = word.length() < TWO_EDITS_TO_SUGGEST ? 1 : 2;
        Map<String, Near> near = new HashMap<>();
        for (String field : List.of(Schema.CONVERSATION, Schema.TOOL_TEXT)) {
            Terms terms = MultiTerms.getTerms(history.reader(), field);
            if (terms == null) {
                continue;
            }
            FuzzyTermsEnum similar = new FuzzyTermsEnum(terms, new Term(field, word), maxEdits, 0, true);
            for (BytesRef term = similar.next(); term != null; term = similar.next()) {
                String spelling = term.utf8ToString();
                // Lucene's boost is 1 - edits / length of the shorter word.
                int shorter = Math.min(Unicode.codePoints(spelling), Unicode.codePoints(word));
                Near found = new Near(spelling, Math.round((1 - similar.getBoost()) * shorter), similar.docFreq());
                near.merge(
                        found.word(),
                        found,
                        (one, other) -> new Near(one.word(), one.edits(), one.entries() + other.entries()));
            }
        }
        return near.values().stream()
                .filter(one -> Character.isLetter(one.word().charAt(0)))
                .sorted(comparingInt(Near::edits)
                        .thenComparingInt(one -> -one.entries())
                        .thenComparing(Near::word))
                .limit(MAX_CANDIDATES)
                .toList();
    }

    /** The index has unmasked text, so without this check a misspelled password would be corrected to the real one. */
    private boolean occursUnmasked(String word) throws IOException {
        Highlighter highlighter =
                new Highlighter(List.of(new Highlighter.Target(HighlightQueries.term(word), 1, word)), redactor);
        Query query =
                Queries.any(List.of(Queries.term(Schema.CONVERSATION, word), Queries.term(Schema.TOOL_TEXT, word)));
        int[] documents = Arrays.stream(history.searcher().search(query, ENTRIES_CHECKED).scoreDocs)
                .mapToInt(hit -> hit.doc)
                .sorted()
                .toArray();
        Redactor cautious = redactor.atLeast(RedactionMode.CAUTIOUS);
        for (EntryRow row : EntryRow.of(history.reader(), documents)) {
            String text = history.entries().load(row).text();
            if (highlighter.matchesEvenIfMasked(text).stream()
                    .limit(ENTRIES_CHECKED)
                    .anyMatch(match -> cautious.masks(text, match.span()).isEmpty())) {
                return true;
            }
        }
        return false;
    }
}
