package dev.precedent.cli.setup;

/** Adds or removes Precedent's part of one file. Empty text stands for a missing file. */
sealed interface FileEdit permits CombinedEdit, SettingsEdit, MarkedBlock, WholeFile {
    /** Returns the text with that part added or updated. Idempotent. */
    String apply(String text);

    /** Returns the text without that part. */
    String remove(String text);

    default boolean isIn(String text) {
        return !remove(text).equals(text);
    }

    /** Whether setup wrote all of the text, possibly with other paths. */
    default boolean wroteAllOf(String text) {
        return remove(text).isEmpty();
    }

    /** The line ending that a text uses. */
    static String newlineOf(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** Appends a paragraph after a blank line. */
    static String appendParagraph(String text, String paragraph) {
        String newline = newlineOf(text);
        return text
                + (text.isEmpty() ? "" : text.endsWith("\n") ? newline : newline + newline)
                + paragraph.replace("\n", newline);
    }

    /** Thrown if a text cannot be edited safely. The message says why. */
    final class RefusedException extends RuntimeException {
        RefusedException(String reason) {
            super(reason);
        }
    }
}
