package dev.precedent.core.feature.search.query;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.text.StopWords;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.RegexpQuery;
import org.apache.lucene.search.SynonymQuery;

/** A word, a phrase or a prefix, as typed and as the terms that match it. */
public final class QueryTerm implements Clause {
    /** Enough for one mention of an identifier to outweigh many of its words. */
    private static final float WHOLE = 3;

    private static final float JOINED = 0.9f;
    private static final float IN_PARTS = 0.3f;

    private static final int MOST_PREFIX_ANCHORS = 16;

    private static final Pattern VERSION = Pattern.compile("[vV]?\\d+\\.\\d");

    private enum Form {
        WORD,
        PHRASE,
        PREFIX
    }

    private final String typed;
    private final Form form;
    private final List<TermPosition> slots;
    private final int slop;
    private final Vocabulary vocabulary;
    private final Map<String, Float> alternatives;

    /** By field. A search asks for each several times. */
    private final Map<String, Query> queries = new HashMap<>();

    private QueryTerm(String typed, Form form, List<TermPosition> slots, int slop, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        this.typed = typed;
        this.form = form;
        this.slots = slots;
        this.slop = slop;
        alternatives = alternatives();
    }

    /** A word, which matches as a phrase if it has punctuation inside. Empty if it has no letter or digit. */
    public static Optional<QueryTerm> word(String text, Vocabulary vocabulary) {
        String bare = text.replaceFirst("(?<=\\p{L}{2})['’]s(?=\\W*$)", "");
        return of(bare, Form.WORD, 0, vocabulary);
    }

    public static Optional<QueryTerm> phrase(String text, int slop, Vocabulary vocabulary) {
        return of(text, Form.PHRASE, slop, vocabulary);
    }

    public static Optional<QueryTerm> prefix(String text, Vocabulary vocabulary) {
        return of(text, Form.PREFIX, 0, vocabulary);
    }

    private static Optional<QueryTerm> of(String text, Form form, int slop, Vocabulary vocabulary) {
        List<TermPosition> slots = TermPosition.of(text);
        String shown = form == Form.WORD ? text.replaceAll("^[\"'(\\[]+|[\"'?!.,;:)\\]]+$", "") : text;
        if (form == Form.WORD && VERSION.matcher(shown).lookingAt()) {
            slots.set(0, slots.getFirst().asVersion());
        }
        return slots.isEmpty() ? Optional.empty() : Optional.of(new QueryTerm(shown, form, slots, slop, vocabulary));
    }

    /** The single terms that match it by themselves: a word's forms, or {@code userid} for {@code user_id}. */
    private Map<String, Float> alternatives() {
        TermPosition first = slots.getFirst();
        if (form == Form.PREFIX || (slots.size() > 1 && (form == Form.PHRASE || first.standsAlone()))) {
            return Map.of();
        }
        if (commitHash().isPresent()) {
            Map<String, Float> lengths = first.spellings();
            CommitHashes.otherLengths(first.word(), vocabulary).forEach(other -> lengths.put(other, 1f));
            return lengths;
        }
        if (slots.size() == 1) {
            return form == Form.WORD ? first.forms() : first.spellings();
        }
        boolean identifier = typed.chars().allMatch(c -> Character.isLetter(c) || c == '_' || c == '-');
        return identifier ? Map.of(slots.stream().map(TermPosition::word).collect(joining()), JOINED) : Map.of();
    }

    public String typed() {
        return form == Form.PREFIX ? typed + "*" : typed;
    }

    public boolean isPhrase() {
        return form == Form.PHRASE;
    }

    /** The one term that it is, if it is a plain word. */
    public Optional<String> plainWord() {
        return form == Form.WORD && slots.size() == 1
                ? Optional.of(slots.getFirst().word())
                : Optional.empty();
    }

    /** The word, if it may be the hash of a commit. */
    public Optional<String> commitHash() {
        return plainWord().filter(CommitHashes::mayBeOne);
    }

    /** Terms of a field that stand wherever it matches: its single terms, and those of its rarest position. */
    public List<Term> anchors(String field) {
        Set<Term> anchors = new LinkedHashSet<>(List.of(present(field, alternatives.keySet())));
        if (form == Form.PREFIX && slots.size() == 1) {
            vocabulary
                    .startingWith(field, slots.getFirst().word(), MOST_PREFIX_ANCHORS)
                    .forEach(term -> anchors.add(new Term(field, term)));
        } else if (slots.size() > 1) {
            slots.subList(0, slots.size() - (form == Form.PREFIX ? 1 : 0)).stream()
                    .map(slot -> List.of(present(field, slot.spellings().keySet())))
                    .min(comparingInt(this::frequency))
                    .ifPresent(anchors::addAll);
        }
        humps().stream()
                .map(hump -> new Term(field, hump))
                .min(comparingInt(vocabulary::frequency))
                .ifPresent(anchors::add);
        return List.copyOf(anchors);
    }

    /** About how many entries hold it in a field; for several words in a row, at most. */
    public int frequency(String field) {
        int single = frequency(List.of(present(field, alternatives.keySet())));
        return slots.size() == 1 && single > 0 ? single : frequency(anchors(field));
    }

    private int frequency(List<Term> terms) {
        return terms.stream().mapToInt(vocabulary::frequency).sum();
    }

    public boolean isStopWord() {
        return form == Form.WORD && StopWords.is(typed.toLowerCase(Locale.ROOT).replace('’', '\''));
    }

    /** What may stand in for it in a partial match: the pairs of a long CJK run, which is many words. */
    public List<QueryTerm> pieces() {
        List<QueryTerm> pieces = new ArrayList<>();
        if (form != Form.WORD || slots.size() < 3 || slots.stream().noneMatch(TermPosition::standsAlone)) {
            return pieces;
        }
        for (int i = 0; i < slots.size(); i++) {
            TermPosition slot = slots.get(i);
            if (!slot.standsAlone()) {
                pieces.add(new QueryTerm(slot.word(), Form.WORD, List.of(slot), 0, vocabulary));
            } else if (i + 1 < slots.size() && slots.get(i + 1).standsAlone()) {
                pieces.add(new QueryTerm(
                        slot.word() + slots.get(i + 1).word(), Form.WORD, slots.subList(i, i + 2), 0, vocabulary));
            }
        }
        return pieces;
    }

    @Override
    public List<QueryTerm> queryTerms() {
        return List.of(this);
    }

    @Override
    public Query toQuery(String field) {
        return queries.computeIfAbsent(field, this::screened);
    }

    private Query screened(String field) {
        Set<String> terms = new HashSet<>(alternatives.keySet());
        slots.forEach(slot -> terms.addAll(slot.spellings().keySet()));
        terms.addAll(humps());
        List<Query> masked = new ArrayList<>(List.of(Queries.anyOf(Schema.MASKED, terms)));
        if (form == Form.PREFIX) {
            prefixes(Schema.MASKED).forEach(masked::add);
        }
        return vocabulary
                .screen()
                .apply(build(field), Queries.any(masked), slop > 0 ? positionQueries() : List.of(highlightQuery()));
    }

    private Query build(String field) {
        if (form == Form.PREFIX) {
            return PrefixQueries.query(field, slots, vocabulary);
        }
        List<Query> ways = new ArrayList<>();
        if (!alternatives.isEmpty()) {
            SynonymQuery.Builder synonyms = new SynonymQuery.Builder(field);
            for (Term term : present(field, alternatives.keySet())) {
                synonyms.addTerm(term, alternatives.getOrDefault(term.text(), 1f));
            }
            ways.add(synonyms.build());
        }
        if (slots.size() > 1) {
            ways.add(sequence(field));
        }
        List<String> humps = humps();
        if (!humps.isEmpty()) {
            ways.add(Queries.weighted(phrase(field, humps, 0, 0), IN_PARTS));
            ways.add(Queries.weighted(phrase(field, humps, 1, 0), IN_PARTS));
        }
        if (mayBeOneIdentifier()) {
            List<String> words = slots.stream().map(TermPosition::word).toList();
            ways.add(
                    Queries.filtered(Queries.term(field, String.join("", words)), List.of(phrase(field, words, 0, 0))));
        }
        List<Query> asTyped = new ArrayList<>();
        for (TermPosition slot : slots) {
            if (slot.whole() != null) {
                asTyped.add(Queries.weighted(Queries.term(field, slot.whole()), WHOLE));
            }
        }
        if (slots.size() > 1 && slots.stream().anyMatch(slot -> !slot.word().equals(slot.folded()))) {
            asTyped.add(phrase(field, slots.stream().map(TermPosition::word).toList(), 1, slop));
        }
        return Queries.preferring(Queries.any(ways), asTyped);
    }

    /** As {@link #toQuery}, but any of its {@link #pieces} will also do, for less. */
    public Query loosely(String field) {
        List<Query> ways = new ArrayList<>(List.of(toQuery(field)));
        pieces().forEach(piece -> ways.add(Queries.weighted(piece.toQuery(field), IN_PARTS)));
        return Queries.any(ways);
    }

    /** A phrase ignores what stands between its words, so "type error" is found in {@code TypeError} as in {@code type_error}. */
    private boolean mayBeOneIdentifier() {
        return form == Form.PHRASE && slop == 0 && slots.size() > 1 && slots.size() <= 4;
    }

    /** A camel-case word also matches inside a longer one, and as separate words. */
    private List<String> humps() {
        List<String> parts = slots.getFirst().parts();
        return form == Form.WORD && slots.size() == 1 && parts.size() > 1 ? parts : List.of();
    }

    private Query sequence(String field) {
        MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder().setSlop(slop);
        for (TermPosition slot : slots) {
            Term[] spellings = present(field, slot.spellings().keySet());
            if (spellings.length == 0) {
                return Queries.any(List.of());
            }
            phrase.add(spellings);
        }
        return phrase.build();
    }

    private Term[] present(String field, Set<String> terms) {
        return terms.stream()
                .map(term -> new Term(field, term))
                .filter(vocabulary::has)
                .toArray(Term[]::new);
    }

    private static Query phrase(String field, List<String> terms, int step, int slop) {
        PhraseQuery.Builder phrase = new PhraseQuery.Builder().setSlop(slop);
        for (int i = 0; i < terms.size(); i++) {
            phrase.add(new Term(field, terms.get(i)), i * step);
        }
        return phrase.build();
    }

    /** Terms of which a title that holds it must have one. */
    public Set<String> titleTerms() {
        Set<String> terms = new HashSet<>(alternatives.keySet());
        terms.addAll(slots.getFirst().spellings().keySet());
        return terms;
    }

    /** Whether a short text with these terms holds it, in any order. */
    public boolean isAmong(Set<String> terms) {
        if (!Collections.disjoint(alternatives.keySet(), terms)) {
            return true;
        }
        for (TermPosition slot : slots) {
            if (Collections.disjoint(slot.spellings().keySet(), terms)) {
                return false;
            }
        }
        return true;
    }

    /** Matches the text to mark for this term. A sloppy phrase marks each of its words, wherever it occurs. */
    public SpanQuery highlightQuery() {
        List<SpanQuery> words = positionQueries();
        List<SpanQuery> ways = new ArrayList<>(
                alternatives.keySet().stream().map(HighlightQueries::term).toList());
        if (slop > 0) {
            ways.addAll(words);
        } else if (slots.size() > 1 || form == Form.PREFIX) {
            ways.add(mayBeOneIdentifier() ? HighlightQueries.parts(words) : HighlightQueries.phrase(words));
        }
        if (slots.size() > 1 && form == Form.PREFIX) {
            // If the last word starts a longer term, as in test_unit or c++, the mark extends to its end.
            Term longer = new Term(HighlightQueries.FIELD, '"' + slots.getLast().folded() + "\".*[_+#].*");
            words.set(words.size() - 1, HighlightQueries.expanded(new RegexpQuery(longer)));
            ways.add(HighlightQueries.phrase(words));
        }
        if (!humps().isEmpty()) {
            ways.add(HighlightQueries.parts(
                    humps().stream().map(HighlightQueries::term).toList()));
        }
        return HighlightQueries.any(ways);
    }

    private List<SpanQuery> positionQueries() {
        List<SpanQuery> words = new ArrayList<>();
        slots.forEach(
                slot -> words.add(HighlightQueries.anyTerm(slot.spellings().keySet())));
        if (form == Form.PREFIX) {
            words.set(
                    words.size() - 1,
                    HighlightQueries.any(prefixes(HighlightQueries.FIELD)
                            .map(HighlightQueries::expanded)
                            .toList()));
        }
        return words;
    }

    private Stream<PrefixQuery> prefixes(String field) {
        return slots.getLast().spellings().keySet().stream().map(start -> new PrefixQuery(new Term(field, start)));
    }
}
