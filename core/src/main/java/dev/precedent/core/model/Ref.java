package dev.precedent.core.model;

/**
 * A citation: a record of a source, and a position in its text.
 *
 * @param line counted from 1
 * @param offset in code points from the start of the record's text
 */
public record Ref(SourceKey source, long line, int offset) {
    public Ref(SourceKey source, long line) {
        this(source, line, 0);
    }

    public Ref withoutOffset() {
        return new Ref(source, line);
    }

    /** {@code KEY:LINE}, which names the whole record. */
    public String record() {
        return source + ":" + line;
    }

    @Override
    public String toString() {
        return offset == 0 ? record() : record() + "@" + offset;
    }
}
