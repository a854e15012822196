package dev.precedent.indexer.ingest.sync;

import static java.util.Comparator.comparing;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file that is rewritten in place or holds several sessions, and archives its new records as lines. */
final class DocumentReader implements RecordSink {
    /** The state key for a source's last version token in each file. Only a cache: a rebuild loses it. */
    static final String VERSIONS = "extracted";

    private final CommitBatch batch;
    private final DiscoveredFile file;
    private final SourceName name;
    private final Map<String, NewRecords> pending = new LinkedHashMap<>();
    private final Set<String> present = new HashSet<>();
    private long bytes;
    private boolean complete = true;

    DocumentReader(CommitBatch batch, DiscoveredFile file, SourceName name) {
        this.batch = batch;
        this.file = file;
        this.name = name;
    }

    void run() throws IOException {
        if (!extract()) {
            return;
        }
        for (NewRecords records : pending.values()) {
            Checkpoint known = records.known;
            boolean unchanged = known != null
                    && records.isEmpty()
                    && !known.isBehind()
                    && !hasMovedHere(known)
                    && records.state.keys(VERSIONS).isEmpty();
            complete &= unchanged || records.save(batch, file, known == null || hasMovedHere(known));
        }
        for (Checkpoint source : batch.catalog.checkpoints()) {
            if (isAtThisPath(source)
                    && !present.contains(source.source().name().identity())
                    && batch.claim(source.key())) {
                batch.markGone(source);
            }
        }
        if (complete) {
            batch.markRead(file);
        }
    }

    private boolean extract() throws IOException {
        try {
            try {
                Agents.require(name.agent()).extract(file.path(), name, this);
            } catch (MalformedException malformed) {
                if (!SyncPlan.isIdle(file, batch.now)) {
                    return false;
                }
                for (String line : RecordSink.text(file.path()).lines().toList()) {
                    add(name, line);
                }
            }
            return true;
        } catch (IOException | LinkageError e) {
            throw new UnreadableException(e);
        }
    }

    @Override
    public boolean wants(SourceName source, String version) {
        NewRecords records = records(source, null);
        String path = file.stamp().path();
        boolean unchanged = records.known != null
                && !hasMovedHere(records.known)
                && records.state.get(VERSIONS, path).equals(version);
        boolean full = bytes > batch.options.bytesPerSource();
        if ((unchanged && !batch.options.verify()) || batch.policy.tombstones().covers(source) || full) {
            pending.remove(source.identity());
            if (full && !unchanged) {
                complete = false;
                batch.leaveUnfinished();
            }
            return false;
        }
        records.state.put(VERSIONS, path, version);
        return true;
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
        // An older second copy of a database may only add unknown rows.
        if (!isSecondCopy(records)
                || !records.state.archivedRows().containsKey(Hashes.of(rowId))
                || !isOlder(records)) {
            bytes += records.add(line, rowId);
        }
    }

    @Override
    public void undoAllBut(SourceName source, Set<String> rowIds) {
        NewRecords records = records(source, null);
        if (!isSecondCopy(records)) {
            records.undoAllBut(rowIds);
        }
    }

    /** @param first the source's first record, if already read */
    private NewRecords records(SourceName source, @Nullable String first) {
        present.add(source.identity());
        return pending.computeIfAbsent(source.identity(), identity -> {
            try {
                Checkpoint known = batch.sources.named(source).stream()
                        .max(comparing(this::isAtThisPath))
                        .orElse(null);
                NewRecords records = new NewRecords(batch, source, known);
                // A document at another path with a different first record only shares the name.
                boolean unrelated = known != null
                        && !isAtThisPath(known)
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

    private boolean isAtThisPath(Checkpoint known) {
        return known.source().onDisk()
                && known.source().path().equals(file.stamp().path());
    }

    private boolean hasMovedHere(Checkpoint known) {
        return !isAtThisPath(known)
                && (!known.source().onDisk() || SyncPlan.isGone(known.source().path()));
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
