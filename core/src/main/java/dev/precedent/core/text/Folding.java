package dev.precedent.core.text;

import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** The two spellings under which a word with accents is indexed. */
public final class Folding {
    /** Starts the unaccented term of an accented word, so that a word written that way can rank first. */
    public static final String MARK = "~";

    private Folding() {}

    public static String exact(String word) {
        return Normalizer.normalize(word.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }

    /** Without the accents of Latin, Greek and Cyrillic. In other scripts the marks are vowels, and stay. */
    public static String fold(String exact) {
        char[] letters = Normalizer.normalize(exact, Normalizer.Form.NFKD).toCharArray();
        int length = 0;
        for (char c : letters) {
            if (c < 0x300 || c > 0x36F) {
                letters[length++] = c;
            }
        }
        char[] folded = new char[length * 4];
        return exact(new String(folded, 0, ASCIIFoldingFilter.foldToASCII(letters, 0, folded, 0, length)));
    }
}
