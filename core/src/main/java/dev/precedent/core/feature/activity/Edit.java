package dev.precedent.core.feature.activity;

/**
 * One replacement in a file, as a call recorded it.
 *
 * @param path may be relative
 */
public record Edit(String path, Kind kind, String before, String after) {
    public enum Kind {
        /** Whole lines, as in a patch. */
        LINES,
        /** Text that may start and end inside a line. */
        TEXT,
        /** A whole file, whose former content is not recorded. */
        FILE
    }

    static Edit ofFile(String path, String content) {
        return new Edit(path, Kind.FILE, "", content);
    }
}
