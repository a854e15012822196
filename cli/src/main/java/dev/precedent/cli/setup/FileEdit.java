package dev.precedent.cli.setup;

/** Precedent's part in one file. A file that does not exist is empty text, and the other way round. */
sealed interface FileEdit permits JsonEntry, TomlEntry, MarkedBlock, WholeFile {
    /** The text with that part as it should be. Doing it again changes nothing. */
    String applied(String text);

    /** The text without it. */
    String removed(String text);

    /** Whether a text is one that setup wrote by itself, perhaps with other paths in it. */
    default boolean isAllOf(String text) {
        return removed(text).isEmpty();
    }

    /** The text without its strings, and without the commas between them. */
    static String shapeOf(String text) {
        return text.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"(?:, ?(?=\"))?", "");
    }

    /** The line ending that a text uses. */
    static String newlineOf(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** The text and then a paragraph, with a blank line between them. */
    static String appended(String text, String paragraph) {
        String newline = newlineOf(text);
        return text
                + (text.isEmpty() ? "" : text.endsWith("\n") ? newline : newline + newline)
                + paragraph.replace("\n", newline);
    }

    /** Text that cannot be changed safely. The message says why. */
    final class RefusedException extends RuntimeException {
        RefusedException(String reason) {
            super(reason);
        }
    }
}
