package dev.precedent.indexer.ingest.watch;

/** Receives a watcher's events, on the watcher's thread. */
public interface WatchListener {
    default void synced(int filesRead, long bytesRead, long entriesAdded) {}

    /** Something failed, and will be tried again after a while. */
    default void failed(String message) {}

    /** There is nothing to sync. Called a few times a second for as long as that lasts. */
    default void idle() {}
}
