package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Extraction;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Tracks which sessions of one file have changed since they were archived, and where to resume in it. Not thread-safe. */
final class SessionVersions {
    private final CommitBatch batch;
    private final FileStamp stamp;
    private final Extraction before;
    private final Map<Long, Long> versions;
    private String bookmark;
    private long offset;

    SessionVersions(CommitBatch batch, DiscoveredFile file) throws IOException {
        this.batch = batch;
        stamp = batch.stampOf(file);
        FileStamp old = batch.catalog.stamp(stamp.path());
        boolean verifying = batch.needsVerifying(stamp.path());
        Extraction stored = old == null || verifying || old.rules() != stamp.rules() || old.fileKey() != stamp.fileKey()
                ? Extraction.NONE
                : new EntryReader(batch.index.reader(), SliceResolver.NONE).extractionOf(stamp.path());
        before = new Extraction(
                stored.versions(), stored.bookmark(), stamp.unfinished().equals(old) ? stored.offset() : 0);
        versions = new HashMap<>(before.versions());
        bookmark = before.bookmark();
        offset = before.offset();
    }

    Extraction before() {
        return before;
    }

    boolean isCurrent(SourceName source, String version) {
        return Long.valueOf(Hashes.of(version)).equals(before.versions().get(Hashes.of(source.identity())));
    }

    void put(SourceName source, String version) {
        versions.put(Hashes.of(source.identity()), Hashes.of(version));
    }

    /** Makes the next extraction read this source again, from where this one started. */
    void remove(SourceName source) {
        versions.remove(Hashes.of(source.identity()));
        bookmark = before.bookmark();
        offset = before.offset();
    }

    void bookmark(String position) {
        bookmark = position;
    }

    void stopAt(long position) {
        offset = position;
    }

    void save(boolean complete) throws IOException {
        if (complete) {
            batch.index.put(stamp, new Extraction(versions, bookmark, 0));
        } else if (!versions.equals(before.versions()) || offset != before.offset()) {
            batch.index.put(stamp.unfinished(), new Extraction(versions, before.bookmark(), offset));
        }
    }
}
