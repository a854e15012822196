package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Where one source's bytes are kept between being read from disk and being indexed. For one thread. */
public interface SourceLog extends Closeable {
    /** The most that one call of {@link #append} takes. */
    int CHUNK = Frame.CAPACITY;

    /** The source as it was last noted. */
    Source source();

    Extent extent();

    void setSource(Source source) throws IOException;

    /** Adds bytes, with which the source reaches this extent. */
    void append(byte[] bytes, int length, Extent extent) throws IOException;

    /** The bytes from an offset to the end. Those that are lost read as blank lines, and are reported. */
    InputStream read(long offset, Consumer<Gap> damage) throws IOException;

    /** Makes all that was appended and noted durable. */
    void fsync() throws IOException;

    /** Opens the logs of a store. Shared by a pass's threads, of which only one has a given source open. */
    interface Opener {
        SourceLog open(Checkpoint checkpoint) throws IOException;

        /** Where the bytes are that the index on disk has seen. */
        Archive archive();

        /**
         * Whether a transcript starts with all the bytes that are kept of a source, as far as that can be told.
         *
         * @param verify whether to count kept bytes that are damaged as a difference
         */
        boolean matches(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException;
    }
}
