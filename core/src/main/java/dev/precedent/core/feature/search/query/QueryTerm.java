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

/** A word, phrase or prefix of a query, with the index terms that match it. Not thread-safe. */
public final class QueryTerm implements Clause {
    /** Boosts. One whole identifier outweighs many occurrences of its words. */
    private static final float WHOLE = 3;

    private static final float JOINED = 0.9f;
    private static final float IN_PARTS = 0.3f;

    private static final int MAX_PREFIX_ANCHORS = 16;

    private static final Pattern VERSION = Pattern.compile("[vV]?\\d+\\.\\d");

    private enum Form {
        WORD,
        PHRASE,
        PREFIX
    }

    private final String typed;
    private final Form form;
    private final List<TermPosition> positions;
    private final int slop;
    private final Vocabulary vocabulary;
    private final Map<String, Float> alternatives;
    private final List<Set<String>> spellings;

    /** Cached by field, because a search needs each query several times. */
    private final Map<String, Query> queries = new HashMap<>();

    private QueryTerm(String typed, Form form, List<TermPosition> positions, int slop, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        this.typed = typed;
        this.form = form;
        this.positions = positions;
        this.slop = slop;
        alternatives = alternatives();
        spellings = positions.stream()
                .map(position -> position.spellings().keySet())
                .toList();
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
        List<TermPosition> positions = TermPosition.of(text);
        String shown = form == Form.WORD ? text.replaceAll("^[\"'(\\[]+|[\"'?!.,;:)\\]]+$", "") : text;
        if (form == Form.WORD && VERSION.matcher(shown).lookingAt()) {
            positions.set(0, positions.getFirst().asVersion());
        }
        return positions.isEmpty()
                ? Optional.empty()
                : Optional.of(new QueryTerm(shown, form, positions, slop, vocabulary));
    }

    /** The terms that match alone, with their boosts: a word's forms, or {@code userid} for {@code user_id}. */
    private Map<String, Float> alternatives() {
        TermPosition first = positions.getFirst();
        if (form == Form.PREFIX || (positions.size() > 1 && (form == Form.PHRASE || first.isUnigram()))) {
            return Map.of();
        }
        if (commitHash().isPresent()) {
            Map<String, Float> lengths = first.spellings();
            CommitHashes.otherLengths(first.word(), vocabulary).forEach(other -> lengths.put(other, 1f));
            return lengths;
        }
        if (positions.size() == 1) {
            return form == Form.WORD ? first.forms() : first.spellings();
        }
        boolean identifier = typed.chars().allMatch(c -> Character.isLetter(c) || c == '_' || c == '-');
        return identifier ? Map.of(positions.stream().map(TermPosition::word).collect(joining()), JOINED) : Map.of();
    }

    public String typed() {
        return form == Form.PREFIX ? typed + "*" : typed;
    }

    boolean isPhrase() {
        return form == Form.PHRASE;
    }

    /** The term, if this is a single unquoted word. */
    public Optional<String> plainWord() {
        return form == Form.WORD && positions.size() == 1
                ? Optional.of(positions.getFirst().word())
                : Optional.empty();
    }

    public Optional<String> commitHash() {
        return plainWord().filter(CommitHashes::mayBeHash);
    }

    /** Terms whose positions approximate the matches: the alternatives, and those of the rarest word or part. */
    public List<Term> anchors(String field) {
        Set<Term> anchors = new LinkedHashSet<>(List.of(indexed(field, alternatives.keySet())));
        if (form == Form.PREFIX && positions.size() == 1) {
            vocabulary
                    .startingWith(field, positions.getFirst().word(), MAX_PREFIX_ANCHORS)
                    .forEach(term -> anchors.add(new Term(field, term)));
        } else if (positions.size() > 1) {
            positions.subList(0, positions.size() - (form == Form.PREFIX ? 1 : 0)).stream()
                    .map(position -> List.of(indexed(field, position.spellings().keySet())))
                    .min(comparingInt(this::frequency))
                    .ifPresent(anchors::addAll);
        }
        camelParts().stream()
                .map(part -> new Term(field, part))
                .min(comparingInt(vocabulary::frequency))
                .ifPresent(anchors::add);
        return List.copyOf(anchors);
    }

    /** Estimates the document frequency in a field. For several words it is an upper bound. */
    public int frequency(String field) {
        int single = frequency(List.of(indexed(field, alternatives.keySet())));
        return positions.size() == 1 && single > 0 ? single : frequency(anchors(field));
    }

    private int frequency(List<Term> terms) {
        return terms.stream().mapToInt(vocabulary::frequency).sum();
    }

    boolean isStopWord() {
        return form == Form.WORD && StopWords.is(typed.toLowerCase(Locale.ROOT).replace('’', '\''));
    }

    /** Splits a CJK run of three or more positions into bigrams for partial matches. Otherwise empty. */
    public List<QueryTerm> pieces() {
        List<QueryTerm> pieces = new ArrayList<>();
        if (form != Form.WORD || positions.size() < 3 || positions.stream().noneMatch(TermPosition::isUnigram)) {
            return pieces;
        }
        for (int i = 0; i < positions.size(); i++) {
            TermPosition position = positions.get(i);
            if (!position.isUnigram()) {
                pieces.add(new QueryTerm(position.word(), Form.WORD, List.of(position), 0, vocabulary));
            } else if (i + 1 < positions.size() && positions.get(i + 1).isUnigram()) {
                pieces.add(new QueryTerm(
                        position.word() + positions.get(i + 1).word(),
                        Form.WORD,
                        positions.subList(i, i + 2),
                        0,
                        vocabulary));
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
        return queries.computeIfAbsent(field, this::buildFiltered);
    }

    private Query buildFiltered(String field) {
        Set<String> terms = new HashSet<>(alternatives.keySet());
        positions.forEach(position -> terms.addAll(position.spellings().keySet()));
        terms.addAll(camelParts());
        // One visible occurrence of a single word is a match, whatever else is masked.
        String maskedField = positions.size() == 1 && camelParts().isEmpty() ? Schema.ONLY_MASKED : Schema.MASKED;
        List<Query> masked = new ArrayList<>(List.of(Queries.anyOf(maskedField, terms)));
        if (form == Form.PREFIX) {
            prefixes(maskedField).forEach(masked::add);
        }
        return vocabulary
                .secretFilter()
                .apply(build(field), Queries.any(masked), slop > 0 ? positionQueries() : List.of(highlightQuery()));
    }

    private Query build(String field) {
        if (form == Form.PREFIX) {
            return PrefixQueries.query(field, positions, vocabulary);
        }
        List<Query> clauses = new ArrayList<>();
        if (!alternatives.isEmpty()) {
            SynonymQuery.Builder synonyms = new SynonymQuery.Builder(field);
            for (Term term : indexed(field, alternatives.keySet())) {
                synonyms.addTerm(term, alternatives.getOrDefault(term.text(), 1f));
            }
            clauses.add(synonyms.build());
        }
        if (vocabulary.isUnknown()) {
            commitHash().ifPresent(hash -> clauses.add(new PrefixQuery(new Term(field, hash))));
        }
        if (positions.size() > 1) {
            clauses.add(multiPhrase(field));
        }
        List<String> camelParts = camelParts();
        if (!camelParts.isEmpty()) {
            clauses.add(Queries.weighted(phrase(field, camelParts, 0, 0), IN_PARTS));
            clauses.add(Queries.weighted(phrase(field, camelParts, 1, 0), IN_PARTS));
        }
        if (mayBeOneIdentifier()) {
            List<String> words = positions.stream().map(TermPosition::word).toList();
            clauses.add(
                    Queries.filtered(Queries.term(field, String.join("", words)), List.of(phrase(field, words, 0, 0))));
        }
        List<Query> asTyped = new ArrayList<>();
        for (TermPosition position : positions) {
            if (position.whole() != null) {
                asTyped.add(Queries.weighted(Queries.term(field, position.whole()), WHOLE));
            }
        }
        if (positions.size() > 1
                && positions.stream().anyMatch(position -> !position.word().equals(position.folded()))) {
            asTyped.add(phrase(field, positions.stream().map(TermPosition::word).toList(), 1, slop));
        }
        return Queries.preferring(Queries.any(clauses), asTyped);
    }

    /** Like {@link #toQuery}, but any of the {@link #pieces} also matches, with a lower score. */
    Query toPartialQuery(String field) {
        List<Query> clauses = new ArrayList<>(List.of(toQuery(field)));
        pieces().forEach(piece -> clauses.add(Queries.weighted(piece.toQuery(field), IN_PARTS)));
        return Queries.any(clauses);
    }

    /** A phrase ignores separators, so "type error" matches {@code TypeError} as well as {@code type_error}. */
    private boolean mayBeOneIdentifier() {
        return form == Form.PHRASE && slop == 0 && positions.size() > 1 && positions.size() <= 4;
    }

    /** A camel-case word also matches inside a longer one, and as separate words. */
    private List<String> camelParts() {
        List<String> parts = positions.getFirst().parts();
        return form == Form.WORD && positions.size() == 1 && parts.size() > 1 ? parts : List.of();
    }

    private Query multiPhrase(String field) {
        MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder().setSlop(slop);
        for (TermPosition position : positions) {
            Term[] spellings = indexed(field, position.spellings().keySet());
            if (spellings.length == 0) {
                return Queries.any(List.of());
            }
            phrase.add(spellings);
        }
        return phrase.build();
    }

    private Term[] indexed(String field, Set<String> terms) {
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

    /** A matching title has at least one of these terms. */
    public Set<String> titleTerms() {
        Set<String> terms = new HashSet<>(alternatives.keySet());
        terms.addAll(positions.getFirst().spellings().keySet());
        return terms;
    }

    /** Whether a text with these terms matches, ignoring word order. */
    public boolean isAmong(Set<String> terms) {
        // The second argument is the one that is iterated, and it is the smaller.
        return !Collections.disjoint(terms, alternatives.keySet())
                || spellings.stream().noneMatch(word -> Collections.disjoint(terms, word));
    }

    /** Matches the text to mark for this term. A sloppy phrase marks each of its words, wherever it occurs. */
    public SpanQuery highlightQuery() {
        List<SpanQuery> words = positionQueries();
        List<SpanQuery> clauses = new ArrayList<>(
                alternatives.keySet().stream().map(HighlightQueries::term).toList());
        if (slop > 0) {
            clauses.addAll(words);
        } else if (positions.size() > 1 || form == Form.PREFIX) {
            clauses.add(mayBeOneIdentifier() ? HighlightQueries.parts(words) : HighlightQueries.phrase(words));
        }
        if (positions.size() > 1 && form == Form.PREFIX) {
            // If the last word starts a longer term, as in test_unit or c++, the mark extends to its end.
            Term longer =
                    new Term(HighlightQueries.FIELD, '"' + positions.getLast().folded() + "\".*[_+#].*");
            words.set(words.size() - 1, HighlightQueries.expanded(new RegexpQuery(longer)));
            clauses.add(HighlightQueries.phrase(words));
        }
        if (!camelParts().isEmpty()) {
            clauses.add(HighlightQueries.parts(
                    camelParts().stream().map(HighlightQueries::term).toList()));
        }
        return HighlightQueries.any(clauses);
    }

    private List<SpanQuery> positionQueries() {
        List<SpanQuery> words = new ArrayList<>();
        positions.forEach(position ->
                words.add(HighlightQueries.anyTerm(position.spellings().keySet())));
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
        return positions.getLast().spellings().keySet().stream().map(start -> new PrefixQuery(new Term(field, start)));
    }
}
