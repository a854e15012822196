package dev.precedent.core.feature.search.query;

import dev.precedent.core.text.Folding;
import dev.precedent.core.text.Tokenizer;
import dev.precedent.core.text.WordForms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One position of a query word or phrase, with the terms that the index stacks there.
 *
 * @param folded the word without accents
 * @param whole the snake-case name or flag that starts here
 * @param alias an equivalent term, such as {@code v1} for {@code 1}
 */
record TermPosition(
        String word,
        String folded,
        List<String> parts,
        @Nullable String whole,
        @Nullable String alias) {
    private static final float OTHER_ACCENTS = 0.4f;
    private static final float OTHER_FORM = 0.6f;

    static List<TermPosition> of(String text) {
        List<TermPosition> positions = new ArrayList<>();
        Tokenizer words = new Tokenizer().reset(text);
        while (words.next()) {
            String term = words.term();
            positions.add(
                    words.kind() == Tokenizer.Kind.WORD
                            ? new TermPosition(term, term, List.of(), null, null)
                            : positions.removeLast().with(words.kind(), term));
        }
        return positions;
    }

    private TermPosition with(Tokenizer.Kind kind, String term) {
        return switch (kind) {
            case FOLDED -> new TermPosition(word, term.substring(Folding.PREFIX.length()), parts, whole, alias);
            case PART ->
                new TermPosition(
                        word,
                        folded,
                        Stream.concat(parts.stream(), Stream.of(term)).toList(),
                        whole,
                        alias);
            case WHOLE -> new TermPosition(word, folded, parts, term, alias);
            case WORD -> this;
        };
    }

    /** Treats the word as the start of a version, where a leading {@code v} is optional. */
    TermPosition asVersion() {
        return new TermPosition(word, folded, parts, whole, word.startsWith("v") ? word.substring(1) : "v" + word);
    }

    /** The word with and without accents, each with its boost. */
    Map<String, Float> spellings() {
        Map<String, Float> spellings = new LinkedHashMap<>();
        spellings.put(word, 1f);
        spellings.putIfAbsent(folded, OTHER_ACCENTS);
        spellings.put(Folding.PREFIX + folded, OTHER_ACCENTS);
        if (alias != null) {
            spellings.put(alias, 1f);
        }
        return spellings;
    }

    /** The spellings and English inflections. */
    Map<String, Float> forms() {
        Map<String, Float> forms = spellings();
        for (String form : WordForms.of(word)) {
            forms.putIfAbsent(form, OTHER_FORM);
        }
        return forms;
    }

    boolean isUnigram() {
        return Tokenizer.isUnigram(word.codePointAt(0));
    }
}
