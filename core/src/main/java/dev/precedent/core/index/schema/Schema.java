package dev.precedent.core.index.schema;

import dev.precedent.core.model.SourceKey;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

/** Defines the index's fields and terms. The strings are stored, so some keep an older name than their constant. */
public final class Schema {
    public static final int VERSION = 10;

    /** The oldest version whose checkpoints and entries can be read, to recover what the archive has lost. */
    public static final int OLDEST_READABLE = 3;

    /** Conversation and thinking. Each kind of text has its own field, and so its own statistics. */
    public static final String CONVERSATION = "talk";
    /** Tool calls, their results and unparsed records. */
    public static final String TOOL_TEXT = "work";
    /** Boilerplate and Precedent's own calls, kept apart so that they affect no other entry's score. */
    public static final String BOILERPLATE = "aside";

    public static final List<String> TEXTS = List.of(CONVERSATION, TOOL_TEXT, BOILERPLATE);

    // Keyword fields of entries. A superseded entry has only SOURCE and ID.
    static final String SOURCE = "source";
    public static final String ID = "id";
    public static final String ROLE = "role";
    public static final String TOOL = "tool";
    public static final String STATUS = "status";
    public static final String MODEL = "model";
    public static final String BRANCH = "branch";
    public static final String EDITED = "edited";
    public static final String FLAG = "flag";

    /** The terms that the default redactor masks somewhere in the entry. */
    public static final String MASKED = "masked";

    /** Those of them that occur nowhere else in it. */
    public static final String ONLY_MASKED = "only masked";

    // Values of FLAG. The name of an entry's text field is one too.
    public static final String SELF_CALL = "echo";
    public static final String COMMAND = "command";
    public static final String FAILURE = "failure";
    public static final String NO_TIME = "timeless";
    public static final String NO_MODEL = "no model";

    // Numeric doc values, which ranking and reading use without loading any text. See EntryRow.
    public static final String SOURCE_BITS = "source#";
    public static final String SORT_KEY = "place#";
    public static final String CLOCK = "clock#";
    static final String COPY = "copy#";
    static final String TURN = "turn#";
    static final String KIND = "kind#";
    static final String FINGERPRINT = "fingerprint#";

    /** The source of a usage document. */
    static final String USAGE = "usage";

    static final String CATALOG = "catalog";
    static final String CHECKPOINT = "checkpoint";
    static final String STAMP = "mark";
    static final String STORED = "stored";

    private static final int PART_BITS = 12;
    private static final int MAX_KEYWORD = 1024;

    private Schema() {}

    /** An entry's key, copy or slot hash, then its source, so that all terms of one hash are adjacent. */
    public static Term id(long key, SourceKey source) {
        return new Term(
                ID,
                new BytesRef(ByteBuffer.allocate(13)
                        .putLong(key)
                        .put((byte) (source.bits() >>> 32))
                        .putInt((int) source.bits())
                        .array()));
    }

    /** The source in an {@link #id} term. */
    public static SourceKey sourceOf(BytesRef id) {
        return new SourceKey(
                ByteBuffer.wrap(id.bytes, id.offset + 5, Long.BYTES).getLong() & ((1L << 40) - 1));
    }

    public static Term source(SourceKey source) {
        return new Term(SOURCE, source.toString());
    }

    public static Term usage(SourceKey source) {
        return new Term(USAGE, source.toString());
    }

    /** The sort key of an entry within its source. */
    public static long sortKey(long line, int part) {
        return line << PART_BITS | Math.min(part, (1 << PART_BITS) - 1);
    }

    static long line(long sortKey) {
        return sortKey >>> PART_BITS;
    }

    /** Keeps the end of a long value, since Lucene refuses a term of over 32 KB. */
    public static String keyword(String value) {
        return value.length() <= MAX_KEYWORD ? value : value.substring(value.length() - MAX_KEYWORD);
    }
}
