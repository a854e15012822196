package dev.precedent.core.text.redact;

/** Keeps the earlier lines that are needed to redact a plain text file one line at a time. */
public final class PrecedingLines {
    private String kept = "";

    /** Returns the line, preceded by the previous one or by an unfinished private key. */
    public String withContext(String line) {
        String text = kept + line;
        int key = PrivateKeys.openAt(text);
        kept = (key >= 0 ? text.substring(key) : line) + "\n";
        return text;
    }
}
