package dev.precedent.indexer.ingest.watch;

/** Receives a watcher's events, on the watcher's thread. */
public interface WatchListener {
    default void synced(int filesRead, long bytesRead, long entriesAdded) {}

    /** Reports a failure. The work is retried after a delay. */
    default void failed(String message) {}

    /** Called a few times a second while there is nothing to sync. */
    default void idle() {}
}
