package dev.precedent.core.text.redact;

import java.util.List;

/** Private keys in PEM or PGP armour, which alone among the secrets span lines. */
final class PrivateKeys {
    private static final String BEGIN = "-----BEGIN ";
    private static final String END = "-----END ";
    /** More than any real key. A key whose end was cut off is masked this far at most. */
    private static final int LONGEST = 16_384;

    /** A line break, and the number that a tool may have put before the next line. */
    private static final int LINE_NUMBER = 12;

    private PrivateKeys() {}

    /** Adds the keys that overlap a stretch of the text. */
    static void find(String text, int from, int to, List<Mask> masks) {
        int limit = Math.min(text.length(), to + BEGIN.length());
        for (int at = text.indexOf(BEGIN, Math.max(0, from - LONGEST), limit);
                at >= 0;
                at = text.indexOf(BEGIN, at + 1, limit)) {
            int reach = Math.min(text.length(), at + LONGEST);
            int header = text.indexOf("-----", at + BEGIN.length(), reach);
            if (header >= 0 && text.substring(at, header).contains("PRIVATE KEY")) {
                int footer = text.indexOf(END, header, reach);
                int close = footer < 0 ? -1 : text.indexOf("-----", footer + END.length(), reach);
                masks.add(Mask.secret(at, close >= 0 ? close + 5 : endOfBody(text, header + 5, reach), "private-key"));
            }
        }
    }

    /** Where the key starts that has not ended by the end of a text; or -1. */
    static int openAt(String text) {
        int at = text.lastIndexOf(BEGIN);
        return at >= 0 && text.length() - at < LONGEST && text.indexOf(END, at) < 0 ? at : -1;
    }

    /** With no footer, the key runs as long as its lines look like base64, whatever numbering stands before them. */
    private static int endOfBody(String text, int from, int reach) {
        int end = from;
        int run = 0;
        for (int at = from; at < reach && at - end < 120; at++) {
            char c = text.charAt(at);
            run = Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '=' ? run + 1 : 0;
            // The last line may be short.
            boolean lastLine = run > 0
                    && end > from
                    && at - run - end <= LINE_NUMBER
                    && (at + 1 == text.length() || text.charAt(at + 1) < ' ');
            end = run >= 16 || lastLine ? at + 1 : end;
        }
        return end;
    }
}
