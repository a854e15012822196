package dev.precedent.core.index.schema;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.ToolUse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.Query;

/**
 * Holds an entry's doc values, which are read without loading its text.
 *
 * @param document its Lucene doc id, valid only in the reader that it came from
 * @param copy its {@linkplain Entry.Identity copy key}
 * @param kind from the lowest bits up: its role, four flags, its tool's purpose, ten bits of its call's key, and
 *     {@link #message}
 * @param fingerprint the {@link Fingerprint} of its text
 */
public record EntryRow(
        int document, SourceKey source, long sortKey, long clock, long copy, long turn, long kind, long fingerprint) {
    private static final Role[] ROLES = Role.values();
    private static final int ROLE_MASK = 0xF;
    private static final int SELF_CALL = 0x10;
    private static final int DELEGATED = 0x20;
    private static final int SUPERSEDED = 0x40;
    private static final int FAILED = 0x80;
    private static final ToolPurpose[] PURPOSES = ToolPurpose.values();
    private static final int PURPOSE_SHIFT = 8;
    private static final int PURPOSE_MASK = 0x3;
    private static final int CALL_SHIFT = 10;
    private static final int CALL_MASK = 0x3FF;
    private static final int MESSAGE_SHIFT = 20;

    @SuppressWarnings("EnumOrdinal")
    static long kind(Entry entry) {
        ToolUse tool = entry.tool();
        long call = tool == null
                ? 0
                : entry.role() == Role.TOOL_CALL ? entry.identity().key() : tool.call();
        return entry.metadata().message() << MESSAGE_SHIFT
                | (call & CALL_MASK) << CALL_SHIFT
                | (long) ToolPurpose.of(tool).ordinal() << PURPOSE_SHIFT
                | (entry.outcome() == Outcome.ERROR ? FAILED : 0)
                | entry.role().ordinal()
                | (entry.selfCall() ? SELF_CALL : 0)
                | (entry.metadata().delegated() ? DELEGATED : 0)
                | (entry.superseded() ? SUPERSEDED : 0);
    }

    /** The rows of these entry documents, which must be in ascending order. */
    public static List<EntryRow> of(IndexReader reader, int[] documents) throws IOException {
        List<EntryRow> rows = new ArrayList<>(documents.length);
        int next = 0;
        for (LeafReaderContext leaf : reader.leaves()) {
            int end = leaf.docBase + leaf.reader().maxDoc();
            if (next == documents.length || documents[next] >= end) {
                continue;
            }
            NumericDocValues sources = DocValues.getNumeric(leaf.reader(), Schema.SOURCE_BITS);
            NumericDocValues sortKeys = DocValues.getNumeric(leaf.reader(), Schema.SORT_KEY);
            NumericDocValues clocks = DocValues.getNumeric(leaf.reader(), Schema.CLOCK);
            NumericDocValues copies = DocValues.getNumeric(leaf.reader(), Schema.COPY);
            NumericDocValues turns = DocValues.getNumeric(leaf.reader(), Schema.TURN);
            NumericDocValues kinds = DocValues.getNumeric(leaf.reader(), Schema.KIND);
            NumericDocValues fingerprints = DocValues.getNumeric(leaf.reader(), Schema.FINGERPRINT);
            for (; next < documents.length && documents[next] < end; next++) {
                int local = documents[next] - leaf.docBase;
                rows.add(new EntryRow(
                        documents[next],
                        new SourceKey(value(sources, local)),
                        value(sortKeys, local),
                        value(clocks, local),
                        value(copies, local),
                        value(turns, local),
                        value(kinds, local),
                        value(fingerprints, local)));
            }
        }
        return rows;
    }

    private static long value(NumericDocValues values, int document) throws IOException {
        return values.advanceExact(document) ? values.longValue() : 0;
    }

    public long line() {
        return Schema.line(sortKey);
    }

    public Ref ref() {
        return new Ref(source, line());
    }

    public Role role() {
        return ROLES[(int) kind & ROLE_MASK];
    }

    public boolean selfCall() {
        return (kind & SELF_CALL) != 0;
    }

    public boolean delegated() {
        return (kind & DELEGATED) != 0;
    }

    public boolean superseded() {
        return (kind & SUPERSEDED) != 0;
    }

    public boolean failed() {
        return (kind & FAILED) != 0;
    }

    public ToolPurpose purpose() {
        return PURPOSES[(int) (kind >>> PURPOSE_SHIFT) & PURPOSE_MASK];
    }

    /** Whether it is a shell call that does more than print files. */
    public boolean isCommand() {
        return role() == Role.TOOL_CALL && purpose() == ToolPurpose.RUN;
    }

    public boolean isFailure() {
        return role() == Role.TOOL_RESULT && failed();
    }

    /** Whether one is a call and the other its result. It compares ten bits, so use it only on nearby entries. */
    public boolean isPartnerOf(EntryRow other) {
        boolean callAndResult = role() == Role.TOOL_CALL
                ? other.role() == Role.TOOL_RESULT
                : role() == Role.TOOL_RESULT && other.role() == Role.TOOL_CALL;
        return callAndResult && ((kind ^ other.kind) >>> CALL_SHIFT & CALL_MASK) == 0;
    }

    /** Matches the entries of any source whose {@link #message} equals this one's or is one more. */
    public Query adjacentEntries() {
        return NumericDocValuesField.newSlowRangeQuery(
                Schema.KIND, message() << MESSAGE_SHIFT, ((message() + 2) << MESSAGE_SHIFT) - 1);
    }

    /** How many prompts, replies and summaries precede it in its source. */
    public long message() {
        return kind >>> MESSAGE_SHIFT;
    }
}
