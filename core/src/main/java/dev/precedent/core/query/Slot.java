package dev.precedent.core.query;

import dev.precedent.core.text.Folding;
import dev.precedent.core.text.WordForms;
import dev.precedent.core.text.Words;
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
record Slot(
        String word,
        String folded,
        List<String> parts,
        @Nullable String whole,
        @Nullable String alias) {
    private static final float OTHER_ACCENTS = 0.4f;
    private static final float OTHER_FORM = 0.6f;

    static List<Slot> of(String text) {
        List<Slot> slots = new ArrayList<>();
        Words words = new Words().reset(text);
        while (words.next()) {
            String term = words.term();
            slots.add(
                    words.kind() == Words.Kind.WORD
                            ? new Slot(term, term, List.of(), null, null)
                            : slots.removeLast().with(words.kind(), term));
        }
        return slots;
    }

    private Slot with(Words.Kind kind, String term) {
        return switch (kind) {
            case FOLDED -> new Slot(word, term.substring(Folding.MARK.length()), parts, whole, alias);
            case PART ->
                new Slot(
                        word,
                        folded,
                        Stream.concat(parts.stream(), Stream.of(term)).toList(),
                        whole,
                        alias);
            case WHOLE -> new Slot(word, folded, parts, term, alias);
            case WORD -> this;
        };
    }

    /** As the first number of a version, which is written with and without a {@code v}. */
    Slot asVersion() {
        return new Slot(word, folded, parts, whole, word.startsWith("v") ? word.substring(1) : "v" + word);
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
        return Words.standsAlone(word.codePointAt(0));
    }
}
