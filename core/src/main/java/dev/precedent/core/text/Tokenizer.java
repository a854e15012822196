package dev.precedent.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Splits text into terms for indexing, querying and highlighting. Reusable, but not thread-safe.
 *
 * <p>A word is a run of letters and digits, or one character of a script written without spaces. Each word takes one
 * position, and all other terms are stacked on it, so phrase queries need no token graph: {@code getUser} adds {@code
 * get} and {@code user}, and {@code MAX_SIZE} adds {@code max_size} to {@code max}.
 */
public final class Tokenizer {
    /** How a term relates to its word. */
    public enum Kind {
        WORD,
        /** A camel-case part, a name without its version number, or a word without a leading {@code \n} escape. */
        PART,
        /** The snake-case name, flag or {@code c++} that starts here. */
        WHOLE,
        /** The word without accents, or the Simplified form of a Chinese character. */
        FOLDED
    }

    /** Longer words are truncated. */
    public static final int MAX_TERM_LENGTH = 96;

    private static final int MAX_PARTS = 8;
    private static final int MAX_CLUSTER = 4;
    private static final int MAX_KEPT_BUFFER = 1 << 18;
    private static final int LOWER = 1;
    private static final int UPPER = 2;
    private static final int DIGIT = 4;

    private static final byte[] CLASSES = new byte[128];

    static {
        Arrays.fill(CLASSES, 'a', 'z' + 1, (byte) LOWER);
        Arrays.fill(CLASSES, 'A', 'Z' + 1, (byte) UPPER);
        Arrays.fill(CLASSES, '0', '9' + 1, (byte) DIGIT);
    }

    private final BytesRef term = new BytesRef(new byte[MAX_TERM_LENGTH * 4]);
    private final int[] stackedStarts = new int[MAX_PARTS + 4];
    private final int[] stackedEnds = new int[MAX_PARTS + 4];
    private final Kind[] stackedKinds = new Kind[MAX_PARTS + 4];

    private String text = "";

    /** A copy of the text, because {@code String.charAt} checks the string's encoding on every call. */
    private char[] chars = new char[0];

    private int cursor;
    private int wholeEnd;
    private int stacked;
    private int emitted;
    private String folded = "";
    private Kind kind = Kind.WORD;
    private int start;
    private int end;

    public Tokenizer reset(String newText) {
        text = newText;
        if (chars.length < text.length() || chars.length > MAX_KEPT_BUFFER) {
            chars = new char[Math.max(text.length(), Math.min(2 * chars.length, MAX_KEPT_BUFFER))];
        }
        text.getChars(0, text.length(), chars, 0);
        cursor = 0;
        wholeEnd = 0;
        stacked = 0;
        emitted = 0;
        return this;
    }

    public boolean next() {
        if (emitted < stacked) {
            emitStacked();
            return true;
        }
        stacked = 0;
        emitted = 0;
        kind = Kind.WORD;
        char[] source = chars;
        int length = text.length();
        for (int at = cursor; at < length; at++) {
            char c = source[at];
            if (c < 128) {
                if (CLASSES[c] != 0) {
                    readWord(at);
                    return true;
                }
            } else if (readNonAscii(at)) {
                return true;
            }
        }
        cursor = length;
        return false;
    }

    private boolean readNonAscii(int at) {
        int point = text.codePointAt(at);
        if (isUnigram(point)) {
            readCharacter(at, point);
            return true;
        }
        if (Character.isLetterOrDigit(point)) {
            readWord(at);
            return true;
        }
        return false;
    }

    private void readCharacter(int at, int point) {
        start = at;
        end = at + Character.charCount(point);
        cursor = end;
        if (isEmoji(point)) {
            setTerm(text.substring(start, end));
            return;
        }
        while (end - start < MAX_CLUSTER && joinsCharacter(charAt(end))) {
            cursor = ++end;
        }
        String exact = Folding.exact(text.substring(start, end));
        setTerm(exact.isEmpty() ? text.substring(start, end) : exact);
        folded = Folding.simplify(exact);
        if (!folded.equals(exact)) {
            stack(Kind.FOLDED, start, end);
        }
    }

    /** Combining marks of Thai and similar scripts are excluded: each takes its own position. */
    private static boolean joinsCharacter(char next) {
        return next >= 0x1100 && !Character.isSurrogate(next) && !isSouthEastAsian(next) && Folding.combines(next);
    }

    /** This is the hot path of indexing, so it handles only plain ASCII words and delegates the rest. */
    private void readWord(int from) {
        char[] source = chars;
        byte[] bytes = term.bytes;
        int length = text.length();
        int limit = Math.min(length, from + MAX_TERM_LENGTH);
        int classes = 0;
        int at = from;
        if (classAt(at) == UPPER) {
            classes = LOWER;
            bytes[0] = (byte) (source[at++] | 0x20);
        }
        for (; at < limit; at++) {
            char c = source[at];
            if (c >= 128 || CLASSES[c] == 0) {
                break;
            }
            classes |= CLASSES[c];
            bytes[at - from] = (byte) (c | 0x20);
        }
        term.length = at - from;
        start = from;
        end = at;
        if (at < length && (at == limit || source[at] >= 128) && readRest()) {
            fold();
        } else if (classes != LOWER && classes != DIGIT && term.length < MAX_TERM_LENGTH) {
            stackParts(classes);
        }
        cursor = end;
        char before = charAt(start - 1);
        char after = charAt(end);
        if (before == '\\' || before == '-' || after == '_' || after == '#' || after == '+') {
            stackPunctuated(before, after);
        }
    }

    /** Advances {@code end} past the rest of the word. Returns whether that rest has non-ASCII characters. */
    private boolean readRest() {
        int letters = end - start;
        boolean nonAscii = false;
        for (; end < text.length(); letters++) {
            int point = text.codePointAt(end);
            if (point < 128 ? CLASSES[point] == 0 : !continuesWord(point)) {
                break;
            }
            nonAscii |= point >= 128;
            end += Character.charCount(point);
        }
        term.length = Math.min(letters, MAX_TERM_LENGTH);
        return nonAscii;
    }

    private void fold() {
        // Normalising can shorten a word, so read more than one term's length.
        String word = text.substring(start, Unicode.boundary(text, Math.min(end, start + 4 * MAX_TERM_LENGTH)));
        String exact = Folding.exact(word);
        setTerm(exact.isEmpty() ? word : exact);
        folded = Folding.fold(exact);
        if (!folded.equals(exact) && !folded.isEmpty()) {
            stack(Kind.FOLDED, start, end);
        }
    }

    private void stackParts(int classes) {
        int partStart = start;
        for (int at = start + 1; at < end && (classes & UPPER) != 0; at++) {
            if (startsPart(at)) {
                if (stacked == MAX_PARTS - 1) {
                    // A word with this many parts is random text, such as Base64.
                    stacked = 0;
                    return;
                }
                stack(Kind.PART, partStart, at);
                partStart = at;
            }
        }
        if (partStart > start) {
            stack(Kind.PART, partStart, end);
            return;
        }
        int letters = start;
        while (letters < end && classAt(letters) != DIGIT) {
            letters++;
        }
        if (letters - start >= 3 && letters < end && end - letters <= 3 && classAt(end - 1) == DIGIT) {
            stack(Kind.PART, start, letters);
        }
    }

    private boolean startsPart(int at) {
        if (classAt(at) != UPPER) {
            return false;
        }
        boolean pluralOfAcronym = at + 2 == end && text.charAt(at + 1) == 's';
        return classAt(at - 1) != UPPER || (classAt(at + 1) == LOWER && !pluralOfAcronym);
    }

    /** Stacks the terms that depend on the punctuation next to the word. */
    private void stackPunctuated(char before, char after) {
        if (before == '\\' && end - start > 2 && (text.charAt(start) == 'n' || text.charAt(start) == 't')) {
            // This may be escaped JSON or a Windows path, so index the word with and without its first letter.
            if (term.length == end - start) {
                stack(Kind.PART, start + 1, end);
            }
        }
        if (start < wholeEnd) {
            return;
        }
        if (before == '-') {
            int dashes = charAt(start - 2) == '-' ? start - 2 : start - 1;
            if (classAt(dashes - 1) == 0 && charAt(dashes - 1) != '-' && classAt(start) != DIGIT) {
                stackWhole(dashes, '-');
                return;
            }
        }
        if (after == '_') {
            stackWhole(start, '_');
        } else if (end - start == 1 && (after == '#' || (after == '+' && charAt(end + 1) == '+'))) {
            stackIfAscii(start, after == '#' ? end + 1 : end + 2);
        }
    }

    private void stackWhole(int from, char separator) {
        int last = end;
        for (int at = end; classAt(at) != 0 || charAt(at) == separator; at++) {
            last = charAt(at) == separator ? last : at + 1;
        }
        wholeEnd = last;
        if ((from < start || last > end) && last - from <= MAX_TERM_LENGTH) {
            stackIfAscii(from, last);
        }
    }

    private void stackIfAscii(int from, int to) {
        if (term.length == end - start) {
            stack(Kind.WHOLE, from, to);
        }
    }

    private void stack(Kind stackedKind, int from, int to) {
        stackedKinds[stacked] = stackedKind;
        stackedStarts[stacked] = from;
        stackedEnds[stacked++] = to;
    }

    private void emitStacked() {
        kind = stackedKinds[emitted];
        start = stackedStarts[emitted];
        end = stackedEnds[emitted++];
        if (kind == Kind.FOLDED) {
            setTerm(Folding.PREFIX + folded);
            return;
        }
        term.length = end - start;
        for (int i = 0; i < term.length; i++) {
            char c = chars[start + i];
            term.bytes[i] = (byte) (c >= 'A' && c <= 'Z' ? c | 0x20 : c & 0x7F);
        }
    }

    private void setTerm(String value) {
        term.length = UnicodeUtil.UTF16toUTF8(value, 0, Unicode.boundary(value, MAX_TERM_LENGTH), term.bytes);
    }

    private char charAt(int index) {
        return index < 0 || index >= text.length() ? ' ' : chars[index];
    }

    private int classAt(int index) {
        char c = charAt(index);
        return c < 128 ? CLASSES[c] : 0;
    }

    private static boolean continuesWord(int point) {
        return (Character.isLetterOrDigit(point) || isMark(point) || isJoiner(point)) && !isUnigram(point);
    }

    /** The soft hyphen, and the joiners that shape Persian and Indic words. */
    private static boolean isJoiner(int point) {
        return point == 0x00AD || point == 0x200C || point == 0x200D;
    }

    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK) && point < 0xFE00;
    }

    /** Whether a character is a word by itself: CJK, South-East Asian scripts without spaces, and emoji. */
    public static boolean isUnigram(int point) {
        if (point < 0x0E00) {
            return false;
        }
        if (isSouthEastAsian(point)) {
            return Character.isLetter(point) || isMark(point);
        }
        if ((point >= 0x1100 && point <= 0x11FF)
                || (point >= 0x3040 && point <= 0x30FF)
                || (point >= 0xAC00 && point <= 0xD7A3)
                || (point >= 0xFF66 && point <= 0xFF9F)) {
            return Character.isLetter(point);
        }
        // Text from a PDF often has a Kangxi radical in place of the identical-looking character.
        boolean radical = point >= 0x2F00 && point <= 0x2FD5;
        return radical || isEmoji(point) || (point >= 0x3005 && Character.isIdeographic(point));
    }

    private static boolean isSouthEastAsian(int point) {
        return (point >= 0x0E00 && point <= 0x0EFF)
                || (point >= 0x1000 && point <= 0x109F)
                || (point >= 0x1780 && point <= 0x17FF);
    }

    private static boolean isEmoji(int point) {
        return (point >= 0x2600 && point <= 0x27BF) || (point >= 0x1F300 && point <= 0x1FAFF);
    }

    /** The current term as UTF-8. The same object is reused for every term. */
    public BytesRef bytes() {
        return term;
    }

    public String term() {
        return new String(term.bytes, 0, term.length, UTF_8);
    }

    public Kind kind() {
        return kind;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public static Set<String> termsOf(String text) {
        Set<String> terms = new HashSet<>();
        for (Tokenizer words = new Tokenizer().reset(text); words.next(); ) {
            terms.add(words.term());
        }
        return terms;
    }
}
