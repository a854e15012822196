package dev.precedent.core.text;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.Transliterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;

/**
 * Normalises non-ASCII words to the two forms that are indexed. ICU is loaded only for such words. A new ICU version
 * may change the forms, and so needs a new index version.
 */
public final class Folding {
    /** The prefix of a folded term. It keeps the two forms apart, so that an exact match can rank first. */
    public static final String PREFIX = "~";

    private Folding() {}

    /** Normalises case, width, ligatures and the order of marks (NFKC_Casefold). */
    public static String exact(String word) {
        return Normalizer2.getNFKCCasefoldInstance().normalize(word);
    }

    /** Also removes accents, vowel points and the like, and maps digits to ASCII. */
    public static String fold(String exact) {
        return ICUFoldingFilter.NORMALIZER.normalize(exact);
    }

    /** Maps a Chinese character to Simplified. Other characters are unchanged, since their marks are significant. */
    static String simplify(String character) {
        return !character.isEmpty() && Character.isIdeographic(character.codePointAt(0))
                ? Simplified.CACHE.computeIfAbsent(character, Simplified.RULES::transliterate)
                : character;
    }

    /** Whether a code point may combine with the one before it, as a voicing mark or a Hangul vowel does. */
    static boolean combines(int point) {
        return !Normalizer2.getNFKCCasefoldInstance().hasBoundaryBefore(point);
    }

    /** A lazy holder, since the rules take 150 ms to load. */
    private static final class Simplified {
        static final Transliterator RULES = Transliterator.getInstance("Hant-Hans");
        static final Map<String, String> CACHE = new ConcurrentHashMap<>();
    }
}
