package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Gap;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Tracks what a sync run has done so far. Thread-safe. */
final class SyncCounters {
    final Set<String> filesRead = ConcurrentHashMap.newKeySet();
    final LongAdder bytesRead = new LongAdder();
    final LongAdder bytesIndexed = new LongAdder();
    final LongAdder entriesAdded = new LongAdder();
    /** Unreadable files, which this run does not retry. */
    final Map<String, Gap> failures = new ConcurrentHashMap<>();
    /** The sessions whose transcripts grew, named as in {@link SourceLookup#sessionsOf}. */
    final Set<String> grownSessions = ConcurrentHashMap.newKeySet();

    /** The sources that wait for their project to be known, which this run does not retry. */
    final Set<String> deferred = ConcurrentHashMap.newKeySet();

    /** The files that {@code --verify} has compared. */
    final Set<String> verified = ConcurrentHashMap.newKeySet();

    void read(DiscoveredFile file, long bytes) {
        if (bytes > 0) {
            filesRead.add(file.stamp().path());
            bytesRead.add(bytes);
        }
    }
}
