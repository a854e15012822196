package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Holds one source's bytes between reading and indexing. Not thread-safe. */
public interface SourceLog extends Closeable {
    /** The maximum length of one {@link #append}. */
    int CHUNK = Frame.CAPACITY;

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

        /**
         * Whether a transcript starts with a source's archived bytes, as far as can be checked.
         *
         * @param verify whether damage in the archive counts as a mismatch
         */
        boolean matches(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException;
    }
}
