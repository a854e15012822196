package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.tail.Tail;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.SourceLog;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Archives and indexes the new bytes of an append-only file, within one batch. */
record AppendReader(CommitBatch batch, DiscoveredFile file, SourceName name) implements FileChange.Probe {
    /** Sources up to this size are always compared in full, which is cheap. */
    private static final long ALWAYS_COMPARED = 1 << 20;

    void run() throws IOException {
        if (ExclusionCheck.isExcluded(batch, name)) {
            batch.skip(file);
            return;
        }
        String path = file.stamp().path();
        Checkpoint atPath = batch.sources.at(path);
        switch (FileChange.of(atPath, atPath == null ? batch.sources.named(name) : List.of(), findRenamed(), this)) {
            case FileChange.Continuation(Checkpoint source) -> read(source);
            case FileChange.Duplicate() -> batch.index.put(file.stamp());
            case FileChange.NewSource added -> {
                ExclusionCheck check = ExclusionCheck.of(batch, file, name, () -> TranscriptStream.open(file.path()));
                if (check == ExclusionCheck.ALLOWED) {
                    read(batch.sources.create(
                            name, path, isOfAnotherProject(added.replaces()) ? null : added.replaces()));
                } else if (check == ExclusionCheck.EXCLUDED) {
                    batch.skip(file);
                }
            }
        }
    }

    /** A vanished file from another folder may share only its name with this one. */
    private boolean isOfAnotherProject(@Nullable SourceKey key) throws IOException {
        Checkpoint other = key == null ? null : batch.catalog.checkpoint(key);
        if (other == null
                || other.facts().project() == null
                || other.source().path().equals(file.stamp().path())) {
            return false;
        }
        String project = SourceHeader.of(name, () -> TranscriptStream.open(file.path()))
                .checkpoint()
                .project();
        return project != null && !project.equals(other.project());
    }

    private @Nullable Checkpoint findRenamed() {
        for (Checkpoint source : batch.plan.vanished()) {
            FileStamp old = batch.catalog.stamp(source.source().path());
            SourceName known = source.source().name();
            if (old != null
                    && old.fileKey() == file.stamp().fileKey()
                    && known.agent().equals(name.agent())
                    && known.format() == name.format()) {
                return source;
            }
        }
        return null;
    }

    private void read(Checkpoint known) throws IOException {
        if (!batch.claim(known.key())) {
            batch.leaveUnfinished();
            return;
        }
        try (InputStream in = TranscriptStream.open(file.path())) {
            Tail tail = new Tail(in);
            if (!tail.skipMatching(known.extent())) {
                batch.leaveUnfinished();
                return;
            }
            try (SourceLog log = batch.open(known)) {
                if (log == null) {
                    return;
                }
                UnreadableException failure = null;
                boolean reachedEnd = false;
                try {
                    // If the log is ahead of the checkpoint, index that first and copy nothing.
                    reachedEnd = log.extent().equals(known.extent()) && copy(tail, log);
                } catch (UnreadableException e) {
                    failure = e;
                }
                batch.indexLog(known, log, batch.stateOf(known), true);
                finish(reachedEnd, failure);
            }
        }
    }

    private void finish(boolean reachedEnd, @Nullable UnreadableException failure) throws IOException {
        if (reachedEnd) {
            batch.index.put(file.stamp());
            return;
        }
        batch.index.removeStamp(file.stamp().path());
        if (failure != null) {
            throw failure;
        }
        batch.leaveUnfinished();
    }

    /** Appends up to the per-source limit, and returns whether it reached the end. */
    private boolean copy(Tail tail, SourceLog log) throws IOException {
        log.setSource(log.source().seenAt(file.stamp().path()));
        boolean compressed = TranscriptStream.isCompressed(file.path());
        // A plain file is read up to its stamped size. A compressed one gets a larger limit, since resuming
        // decompresses it from the start.
        long size = compressed ? Long.MAX_VALUE : file.stamp().size();
        long limit = batch.options.bytesPerSource() * (compressed ? 8 : 1);
        byte[] chunk = new byte[Math.clamp(Math.min(limit, size - tail.length()), 0, SourceLog.CHUNK)];
        for (long left = limit; left > 0 && tail.length() < size; left -= chunk.length) {
            int count = SourceLog.readChunk(tail, chunk, size);
            if (count == 0) {
                return true;
            }
            log.append(chunk, count, tail.extent());
            batch.counters.read(file, count);
        }
        return tail.length() >= size;
    }

    @Override
    public boolean startsWith(Checkpoint source) throws IOException {
        try (InputStream in = TranscriptStream.open(file.path())) {
            if (!new Tail(in).skipMatching(source.extent())) {
                return false;
            }
        }
        if (!needsFullCheck(source)) {
            return true;
        }
        try (InputStream in = TranscriptStream.open(file.path())) {
            return batch.logs.matches(source, in, batch.options.verify());
        }
    }

    /** Whether the file may have been edited in the middle, which the head and tail checksums miss. */
    private boolean needsFullCheck(Checkpoint source) {
        FileStamp before = batch.catalog.stamp(file.stamp().path());
        return batch.needsVerifying(file.stamp().path())
                || source.extent().length() <= ALWAYS_COMPARED
                || !source.source().path().equals(file.stamp().path())
                || !source.source().onDisk()
                || (before != null
                        && (before.fileKey() != file.stamp().fileKey()
                                || before.size() >= file.stamp().size()));
    }

    @Override
    public boolean isLongerThan(Checkpoint source) throws IOException {
        try (InputStream in = TranscriptStream.open(file.path())) {
            return new Tail(in).skipMatching(source.extent()) && in.read() >= 0;
        }
    }

    /** A compressed file counts as gone once its plain form exists. */
    @Override
    public boolean isGone(Checkpoint source) {
        String path = source.source().path();
        return !source.source().onDisk() || path.equals(file.stamp().path() + ".zst") || SyncPlan.isGone(path);
    }
}
