package dev.precedent.core.text;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.Transliterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;

/**
 * The two spellings under which a word beyond ASCII is indexed. Both come from ICU, which text in ASCII never loads. A
 * new version of ICU may change them, and so needs a new version of the index.
 */
public final class Folding {
    /** Starts the folded term of a word, so that the word as it was typed can rank first. */
    public static final String MARK = "~";

    private Folding() {}

    /** One spelling for all cases, widths, ligatures and orders of marks. */
    public static String exact(String word) {
        return Normalizer2.getNFKCCasefoldInstance().normalize(word);
    }

    /** Also without accents, vowel points and the like, and with digits in ASCII. */
    public static String fold(String exact) {
        return ICUFoldingFilter.NORMALIZER.normalize(exact);
    }

    /** The Simplified form of a Chinese character. Other characters keep their marks, which make different letters. */
    static String simplify(String character) {
        return !character.isEmpty() && Character.isIdeographic(character.codePointAt(0))
                ? Simplified.KNOWN.computeIfAbsent(character, Simplified.RULES::transliterate)
                : character;
    }

    /** Whether a code point may combine with the one before it, as a voicing mark or a Hangul vowel does. */
    static boolean combines(int point) {
        return !Normalizer2.getNFKCCasefoldInstance().hasBoundaryBefore(point);
    }

    /** A class of its own, since the rules take 150 ms to load. */
    private static final class Simplified {
        static final Transliterator RULES = Transliterator.getInstance("Hant-Hans");
        static final Map<String, String> KNOWN = new ConcurrentHashMap<>();
    }
}
