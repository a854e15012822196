package dev.precedent.core.schema;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;

/**
 * What is known of an entry without loading its text.
 *
 * @param document its number in the snapshot that it was read from, and good only there
 */
public record Row(int document, SourceKey source, long place, long clock, long copy, long turn, long kind) {
    private static final Role[] ROLES = Role.values();
    private static final int ROLE_MASK = 0xF;
    private static final int ECHO = 0x10;
    private static final int DELEGATED = 0x20;
    private static final int SUPERSEDED = 0x40;
    private static final int MESSAGE_SHIFT = 7;

    @SuppressWarnings("EnumOrdinal")
    static long kind(Entry entry) {
        return entry.setting().message() << MESSAGE_SHIFT
                | entry.role().ordinal()
                | (entry.echo() ? ECHO : 0)
                | (entry.setting().delegated() ? DELEGATED : 0)
                | (entry.superseded() ? SUPERSEDED : 0);
    }

    /** The rows of these entry documents, which must be in ascending order. */
    public static List<Row> of(IndexReader reader, int[] documents) throws IOException {
        List<Row> rows = new ArrayList<>(documents.length);
        int next = 0;
        for (LeafReaderContext leaf : reader.leaves()) {
            int end = leaf.docBase + leaf.reader().maxDoc();
            if (next == documents.length || documents[next] >= end) {
                continue;
            }
            NumericDocValues sources = DocValues.getNumeric(leaf.reader(), Schema.SOURCE_BITS);
            NumericDocValues places = DocValues.getNumeric(leaf.reader(), Schema.PLACE);
            NumericDocValues clocks = DocValues.getNumeric(leaf.reader(), Schema.CLOCK);
            NumericDocValues copies = DocValues.getNumeric(leaf.reader(), Schema.COPY);
            NumericDocValues turns = DocValues.getNumeric(leaf.reader(), Schema.TURN);
            NumericDocValues kinds = DocValues.getNumeric(leaf.reader(), Schema.KIND);
            for (; next < documents.length && documents[next] < end; next++) {
                int local = documents[next] - leaf.docBase;
                rows.add(new Row(
                        documents[next],
                        new SourceKey(value(sources, local)),
                        value(places, local),
                        value(clocks, local),
                        value(copies, local),
                        value(turns, local),
                        value(kinds, local)));
            }
        }
        return rows;
    }

    private static long value(NumericDocValues values, int document) throws IOException {
        return values.advanceExact(document) ? values.longValue() : 0;
    }

    public long line() {
        return Schema.line(place);
    }

    public Ref ref() {
        return new Ref(source, line());
    }

    public Role role() {
        return ROLES[(int) kind & ROLE_MASK];
    }

    public boolean echo() {
        return (kind & ECHO) != 0;
    }

    public boolean delegated() {
        return (kind & DELEGATED) != 0;
    }

    public boolean superseded() {
        return (kind & SUPERSEDED) != 0;
    }

    /** How many prompts and replies precede it in its source. */
    public long message() {
        return kind >>> MESSAGE_SHIFT;
    }
}
