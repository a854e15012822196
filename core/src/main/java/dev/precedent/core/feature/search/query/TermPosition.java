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
 * One position of a typed word or phrase, with the terms that the index would stack there.
 *
 * @param folded the word without accents
 * @param whole the snake-case name or flag that starts here, if any
 * @param alias another term that means the same here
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
        List<TermPosition> slots = new ArrayList<>();
        Tokenizer words = new Tokenizer().reset(text);
        while (words.next()) {
            String term = words.term();
            slots.add(
                    words.kind() == Tokenizer.Kind.WORD
                            ? new TermPosition(term, term, List.of(), null, null)
                            : slots.removeLast().with(words.kind(), term));
        }
        return slots;
    }

    private TermPosition with(Tokenizer.Kind kind, String term) {
        return switch (kind) {
            case FOLDED -> new TermPosition(word, term.substring(Folding.MARK.length()), parts, whole, alias);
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

    /** As the first number of a version, which is written with and without a {@code v}. */
    TermPosition asVersion() {
        return new TermPosition(word, folded, parts, whole, word.startsWith("v") ? word.substring(1) : "v" + word);
    }

    /** The word with and without accents, each with how well it matches what was typed. */
    Map<String, Float> spellings() {
        Map<String, Float> spellings = new LinkedHashMap<>();
        spellings.put(word, 1f);
        spellings.putIfAbsent(folded, OTHER_ACCENTS);
        spellings.put(Folding.MARK + folded, OTHER_ACCENTS);
        if (alias != null) {
            spellings.put(alias, 1f);
        }
        return spellings;
    }

    /** The spellings and the English forms. */
    Map<String, Float> forms() {
        Map<String, Float> forms = spellings();
        for (String form : WordForms.of(word)) {
            forms.putIfAbsent(form, OTHER_FORM);
        }
        return forms;
    }

    boolean standsAlone() {
        return Tokenizer.standsAlone(word.codePointAt(0));
    }
}
