package dev.precedent.indexer.warm;

import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Listing;
import dev.precedent.indexer.index.Readers;
import java.io.IOException;

/** Where the index and the list of transcripts come from. */
public sealed interface Warmth permits Fleeting, Resident {
    Readers readers();

    Settled settled();

    /** Hears that a scan will soon be asked for. */
    default void expectScan(Discovery discovery) throws IOException {}

    /**
     * What is on disk, as of no earlier than the last commit. The result must not be changed.
     *
     * @param thorough whether to look at every file, even if the system has reported no change
     */
    Listing scan(Discovery discovery, boolean thorough) throws IOException;
}
