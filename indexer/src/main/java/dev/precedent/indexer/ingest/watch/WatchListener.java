package dev.precedent.indexer.ingest.watch;

/** Hears what a watcher does, on the watcher's own thread. */
public interface WatchListener {
    /** The watcher is in place. Its first pass follows. */
    default void started() {}

    default void synced(int filesRead, long bytesRead, long entriesAdded) {}

    /** Something failed, and will be tried again after a while. */
    default void troubled(String message) {}

    /** The store is current. Called a few times a second while it stays so. */
    default void resting() {}
}
