package dev.precedent.core.text;

import java.util.Set;

/** Lists the English words that say nothing about a text's topic. */
public final class StopWords {
    private static final Set<String> QUESTION_WORDS = words(
            "what why how when where which who whom whose did does do is are was were has have had can could should would");

    private static final Set<String> OTHERS =
            words("a an the this that these those i me my we us our you your he him his she her it its they them their"
                    + " am be been being will shall may might must to of in on at by for from with about into as and or but"
                    + " if so than then there here not no any some ever again also just actually really very up out over"
                    + " rather instead whether while get got i'm i've we've we're didn't don't doesn't isn't wasn't");

    private StopWords() {}

    public static boolean is(String word) {
        return QUESTION_WORDS.contains(word) || OTHERS.contains(word);
    }

    public static boolean opensQuestion(String word) {
        return QUESTION_WORDS.contains(word);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
