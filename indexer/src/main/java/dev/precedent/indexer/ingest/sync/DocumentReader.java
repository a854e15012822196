package dev.precedent.indexer.ingest.sync;

import static java.util.Comparator.comparing;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file that is rewritten in place or holds several sessions, and archives its new records as lines. */
final class DocumentReader implements RecordSink {

    /** Comparing a record costs a fraction of archiving it, so a batch compares this many times more bytes. */
    private static final int COMPARED_FACTOR = 4;

    private final CommitBatch batch;
    private final DiscoveredFile file;
    private final SourceName name;
    private final Map<String, NewRecords> pending = new LinkedHashMap<>();
    private final Set<String> present = new HashSet<>();
    private final Set<String> rowsSeen = new HashSet<>();
    private final SessionVersions versions;
    /** The source whose rows have been asked for, but have not all arrived. */
    private @Nullable SourceName unfinished;

    private long bytes;
    private long compared;
    private boolean complete = true;

    DocumentReader(CommitBatch batch, DiscoveredFile file, SourceName name) throws IOException {
        versions = new SessionVersions(batch, file);
        this.batch = batch;
        this.file = file;
        this.name = name;
    }

    void run() throws IOException {
        try {
            extract();
        } catch (IOException | LinkageError e) {
            // The sessions before the damage are kept.
            if (unfinished != null) {
                pending.remove(unfinished.identity());
                versions.remove(unfinished);
            }
            complete = false;
            save();
            throw new UnreadableException(e);
        }
        if (complete && resumeOffset() == 0) {
            for (Checkpoint source : batch.sources.allAt(file.stamp().path())) {
                if (isAtThisPath(source)
                        && !present.contains(source.source().name().identity())
                        && batch.claim(source.key())) {
                    batch.markGone(source);
                }
            }
        }
        save();
    }

    private void save() throws IOException {
        for (NewRecords records : pending.values()) {
            Checkpoint known = records.known;
            boolean unchanged = records.isEmpty() && (known == null || !(known.isBehind() || hasMovedHere(known)));
            if (!unchanged && !records.save(batch, file, known == null || hasMovedHere(known))) {
                complete = false;
                versions.remove(records.name);
            }
        }
        versions.save(complete);
    }

    private void extract() throws IOException {
        try {
            Agents.forSource(name).extract(file.path(), name, this);
        } catch (MalformedException malformed) {
            if (!waitForWriter()) {
                for (String line : JsonFiles.text(file.path()).lines().toList()) {
                    add(name, line);
                }
            }
        } catch (UncheckedIOException storeFailure) {
            throw storeFailure;
        } catch (RuntimeException unexpectedShape) {
            // One odd file must not stop a sync.
            throw new IOException(
                    "failed to read (" + unexpectedShape.getClass().getSimpleName() + ")", unexpectedShape);
        }
    }

    @Override
    public boolean wants(SourceName source, String version) {
        present.add(source.identity());
        Checkpoint known = known(source);
        boolean current = versions.isCurrent(source, version) && (known == null || !hasMovedHere(known));
        boolean deferred = batch.counters.deferred.contains(source.identity());
        complete &= !deferred;
        if (current || deferred || batch.policy.tombstones().covers(source) || isFull()) {
            return false;
        }
        versions.put(source, version);
        unfinished = source;
        return true;
    }

    /** Asks for another batch if this one has read enough. */
    private boolean isFull() {
        boolean full = Math.max(bytes, compared / COMPARED_FACTOR) > batch.options.bytesPerSource();
        if (full) {
            complete = false;
            batch.leaveUnfinished();
        }
        return full;
    }

    @Override
    public boolean stopIfFull(long offset) {
        versions.stopAt(offset);
        return isFull();
    }

    @Override
    public long resumeOffset() {
        return versions.before().offset();
    }

    @Override
    public String bookmark() {
        return versions.before().bookmark();
    }

    @Override
    public void bookmark(String position) {
        versions.bookmark(position);
    }

    @Override
    public boolean waitForWriter() {
        boolean recent = !SyncPlan.isIdle(file, batch.now);
        complete &= !recent;
        return recent;
    }

    @Override
    public boolean waitForProject(SourceName source) {
        boolean waits = batch.policy.excludesAny() && known(source) == null;
        if (waits) {
            complete = false;
            versions.remove(source);
        }
        return waits;
    }

    @Override
    public boolean holds(SourceName source, String rowId) {
        return records(source, null).hasRow(rowId);
    }

    @Override
    public void add(SourceName source, String line) {
        bytes += records(source, line).add(line, "");
    }

    @Override
    public void add(SourceName source, Json record) {
        String line = record.toString();
        NewRecords records = records(source, line);
        String rowId = Agents.forSource(source).rowId(source, record);
        compared += line.length();
        unfinished = source;
        rowsSeen.add(rowId);
        if (!isSecondCopy(records)) {
            bytes += records.add(line, rowId);
        } else {
            bytes += records.addFromCopy(line, rowId, file.stamp().path(), !isOlder(records));
        }
    }

    @Override
    public void undoAllBut(SourceName source, Set<String> rowIds) {
        NewRecords records = records(source, null);
        // Another copy, such as an older export, decides only if it lacks nothing.
        boolean sameFile = records.known == null || isAtThisPath(records.known) || isReplacedByThis(records.known);
        if (sameFile || (records.hasOnly(rowsSeen) && !(isSecondCopy(records) && isOlder(records)))) {
            records.undoAllBut(rowIds);
        }
        rowsSeen.clear();
        unfinished = null;
    }

    /** @param first the source's first record, if already read */
    private NewRecords records(SourceName source, @Nullable String first) {
        present.add(source.identity());
        return pending.computeIfAbsent(source.identity(), identity -> {
            try {
                Checkpoint known = known(source);
                NewRecords records = new NewRecords(batch, source, known);
                // A document at another path with a different first record only shares the name.
                boolean unrelated = known != null
                        && !isAtThisPath(known)
                        && !isReplacedByThis(known)
                        && source.equals(name)
                        && first != null
                        && (isSecondCopy(records) || !source.side())
                        && !records.isArchived(first);
                return unrelated ? new NewRecords(batch, source, null) : records;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private @Nullable Checkpoint known(SourceName source) {
        return batch.sources.named(source).stream()
                .max(comparing(this::isAtThisPath))
                .orElse(null);
    }

    private boolean isAtThisPath(Checkpoint known) {
        return known.source().onDisk()
                && known.source().path().equals(file.stamp().path());
    }

    private boolean hasMovedHere(Checkpoint known) {
        return !isAtThisPath(known)
                && (!known.source().onDisk() || SyncPlan.isGone(known.source().path()) || isReplacedByThis(known));
    }

    /** Whether the source's file is still beside this one, but is no longer read, as when a log takes over from a document. */
    private boolean isReplacedByThis(Checkpoint known) {
        String other = known.source().path();
        return file.name() != null
                && Objects.equals(
                        new File(other).getParent(), new File(file.stamp().path()).getParent())
                && Agents.forSource(name).identify(FilePaths.parse(other)) == null;
    }

    private boolean isSecondCopy(NewRecords records) {
        return records.known != null && !isAtThisPath(records.known) && !hasMovedHere(records.known);
    }

    private boolean isOlder(NewRecords records) {
        FileStamp first = records.known == null
                ? null
                : batch.catalog.stamp(records.known.source().path());
        return first == null || file.stamp().modifiedNanos() <= first.modifiedNanos();
    }
}
