package dev.precedent.core.text.redact;

/** Finds the lines around a passage that the rules must see, since they may name a secret in it. */
final class ContextLines {
    /** The most characters searched on either side of a passage. */
    private static final int MAX_CONTEXT = 4096;

    private ContextLines() {}

    /** The start of the nearest earlier line that has a word, or of the command that it continues with a backslash. */
    static int start(String text, int index) {
        int limit = Math.max(0, index - MAX_CONTEXT);
        boolean onEarlierLine = false;
        boolean sawWord = false;
        for (int at = index; at > limit; at--) {
            char c = text.charAt(at - 1);
            if (c == '\n' && sawWord && !text.startsWith("\\", at - 2)) {
                return at;
            }
            sawWord |= onEarlierLine && Character.isLetterOrDigit(c);
            onEarlierLine |= c == '\n';
        }
        return limit;
    }

    /** The end of the next line. */
    static int end(String text, int index) {
        int limit = Math.min(text.length(), index + MAX_CONTEXT);
        int breaks = 0;
        for (int at = index; at < limit; at++) {
            if (text.charAt(at) == '\n' && ++breaks == 2) {
                return at;
            }
        }
        return limit;
    }
}
