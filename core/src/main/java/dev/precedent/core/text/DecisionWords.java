package dev.precedent.core.text;

import java.util.HashSet;
import java.util.Set;

/** Lists the English words used to discuss, make or reverse a decision. */
public final class DecisionWords {
    public static final Set<String> WORDS =
            Set.of(("decide decided deciding decision chose choose chosen choice picked opted settled agreed adopt"
                            + " adopted prefer recommend because instead rather tradeoff why should reconsider revisit rethink doubt doubts worth wrong"
                            + " mistake concern concerned questioned sure switch switched switching revert reverted reverting reverse reversed reversing"
                            + " abandon abandoned drop dropped dropping replace replaced replacing remove removed keep stay longer rejected")
                    .split(" ", -1));

    private DecisionWords() {}

    /** Counts the distinct ones in a text. */
    public static int count(String text) {
        Set<String> found = new HashSet<>();
        for (Tokenizer words = new Tokenizer().reset(text); words.next(); ) {
            if (words.kind() == Tokenizer.Kind.WORD && WORDS.contains(words.term())) {
                found.add(words.term());
            }
        }
        return found.size();
    }
}
