package dev.precedent.core.text.redact;

/** For a plain text file that is read a line at a time: keeps the earlier lines that may show the next to be a secret. */
public final class PrecedingLines {
    private String kept = "";

    /** The line, after those that bear on it. */
    public String then(String line) {
        String text = kept + line;
        int key = PrivateKeys.openAt(text);
        kept = (key >= 0 ? text.substring(key) : line) + "\n";
        return text;
    }
}
