package dev.precedent.core.text.redact;

import java.util.List;

/** Finds private keys in PEM or PGP armour, the only secrets that span lines. */
final class PrivateKeys {
    private static final String BEGIN = "-----BEGIN ";
    private static final String END = "-----END ";
    private static final String DASHES = "-----";
    /** Longer than any real key. A key without a footer is masked at most this far. */
    private static final int MAX_LENGTH = 16_384;

    /** The room for a line break and a line number that a tool added. */
    private static final int LINE_NUMBER = 12;

    /** A run of this many base64 characters is taken for a part of the key. */
    private static final int MIN_RUN = 16;

    /** The key ends if no such run follows within this many characters. */
    private static final int MAX_GAP = 120;

    private PrivateKeys() {}

    /** Adds the keys that overlap a range of the text. */
    static void find(String text, int from, int to, List<Mask> masks) {
        int limit = Math.min(text.length(), to + BEGIN.length());
        for (int at = text.indexOf(BEGIN, Math.max(0, from - MAX_LENGTH), limit);
                at >= 0;
                at = text.indexOf(BEGIN, at + 1, limit)) {
            int reach = Math.min(text.length(), at + MAX_LENGTH);
            int header = text.indexOf(DASHES, at + BEGIN.length(), reach);
            if (header >= 0 && text.substring(at, header).contains("PRIVATE KEY")) {
                int footer = text.indexOf(END, header, reach);
                int close = footer < 0 ? -1 : text.indexOf(DASHES, footer + END.length(), reach);
                masks.add(Mask.secret(
                        at,
                        close >= 0 ? close + DASHES.length() : endOfBody(text, header + DASHES.length(), reach),
                        "private-key"));
            }
        }
    }

    /** The start of a key that is still open at the end of the text; or -1. */
    static int openAt(String text) {
        int at = text.lastIndexOf(BEGIN);
        return at >= 0 && text.length() - at < MAX_LENGTH && text.indexOf(END, at) < 0 ? at : -1;
    }

    /** Without a footer, the key continues while its lines look like base64, ignoring line numbers. */
    private static int endOfBody(String text, int from, int reach) {
        int end = from;
        int run = 0;
        for (int at = from; at < reach && at - end < MAX_GAP; at++) {
            char c = text.charAt(at);
            run = Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '=' ? run + 1 : 0;
            // The last line may be short.
            boolean lastLine = run > 0
                    && end > from
                    && at - run - end <= LINE_NUMBER
                    && (at + 1 == text.length() || text.charAt(at + 1) < ' ');
            end = run >= MIN_RUN || lastLine ? at + 1 : end;
        }
        return end;
    }
}
