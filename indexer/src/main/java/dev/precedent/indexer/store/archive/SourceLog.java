package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.indexer.ingest.tail.Tail;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Holds one source's bytes between reading and indexing. Not thread-safe. */
public interface SourceLog extends Closeable {
    /** The maximum length of one {@link #append}. */
    int CHUNK = Frame.CAPACITY;

    /**
     * Reads the bytes for one {@link #append}, and returns their number, which is 0 only at the end.
     *
     * @param end the source's length, or an offset at which to stop
     */
    static int readChunk(Tail tail, byte[] chunk, long end) throws IOException {
        int wanted = (int) Math.min(chunk.length, end - tail.length());
        int count = tail.peek(chunk, wanted);
        return tail.advance(
                chunk,
                count == wanted && tail.length() + count < end ? LongStrings.wholePieces(chunk, count) : count,
                count);
    }

    Source source();

    Extent extent();

    void setSource(Source source) throws IOException;

    /** The extent is that of the source including these bytes. */
    void append(byte[] bytes, int length, Extent extent) throws IOException;

    /** Streams from an offset. Lost bytes are reported and read as blank lines. */
    InputStream read(long offset, Consumer<Gap> damage) throws IOException;

    /** Makes appended bytes and metadata durable, repacking the file if worthwhile. */
    void fsync() throws IOException;

    /** Opens logs. Thread-safe, provided that only one thread has a given source open. */
    interface Opener {
        SourceLog open(Checkpoint checkpoint) throws IOException;

        Archive archive();

        /** False if appended bytes stay in memory, and the store must not be changed. */
        boolean writesStore();

        /**
         * Whether a transcript starts with a source's archived bytes, as far as can be checked.
         *
         * @param verify whether damage in the archive counts as a mismatch
         */
        boolean matches(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException;
    }
}
