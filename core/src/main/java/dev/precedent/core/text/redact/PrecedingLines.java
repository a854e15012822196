package dev.precedent.core.text.redact;

/** Keeps the earlier lines that are needed to redact a plain text file one line at a time. */
public final class PrecedingLines {
    private String kept = "";

    /** Returns the line, preceded by its {@linkplain ContextLines context} or by an unfinished private key. */
    public String withContext(String line) {
        String text = kept + line;
        String next = text + "\n";
        int start = ContextLines.start(next, next.length());
        int key = PrivateKeys.openAt(text);
        kept = next.substring(key >= 0 ? Math.min(key, start) : start);
        return text;
    }
}
