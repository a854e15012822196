package dev.precedent.indexer.ingest.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.UndoneLines;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.tail.Tail;
import dev.precedent.indexer.store.archive.SourceLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the records of one snapshot source that are not archived yet. Not thread-safe. */
final class NewRecords {
    private static final String CONTRIBUTORS = "copies with rows of their own";

    final SourceName name;
    final @Nullable Checkpoint known;
    final AdapterState state;

    /** Counts archived records by hash, since one may repeat. Omits earlier versions of a row. */
    private final Map<Long, Integer> archived = new HashMap<>();

    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private final Map<Long, String> rowIdsByLine = new HashMap<>();
    private final List<Map.Entry<String, String>> waiting = new ArrayList<>();
    private long nextLine;

    NewRecords(CommitBatch batch, SourceName name, @Nullable Checkpoint known) throws IOException {
        this.name = name;
        this.known = known;
        state = known == null ? new AdapterState() : batch.stateOf(known);
        state.archivedRows().values().forEach(row -> archived.merge(row.hash(), 1, Integer::sum));
        nextLine = known == null ? 1 : known.position().line();
    }

    boolean hasRow(String rowId) {
        return state.archivedRows().containsKey(Hashes.of(rowId));
    }

    /** Whether every archived row that has an id is among these. */
    boolean hasOnly(Set<String> rowIds) {
        Set<Long> ids = Stream.concat(rowIds.stream(), Stream.of(UndoneLines.ROW_ID))
                .map(Hashes::of)
                .collect(toSet());
        return state.archivedRows().entrySet().stream()
                .allMatch(row -> ids.contains(row.getKey()) || !hasId(row.getKey(), row.getValue()));
    }

    /** A record without an id is kept under its line number. */
    private static boolean hasId(long key, AdapterState.ArchivedRow row) {
        return key != row.lines().getFirst();
    }

    boolean isArchived(String line) {
        return archived.containsKey(Hashes.of(line));
    }

    /** Returns how many bytes were new. */
    int add(String line, String rowId) {
        byte[] record = line.getBytes(UTF_8);
        if (archived.merge(Hashes.of(record, 0, record.length), -1, Integer::sum) >= 0) {
            return 0;
        }
        lines.writeBytes(record);
        lines.write('\n');
        rowIdsByLine.put(nextLine++, rowId);
        return record.length;
    }

    /**
     * Adds a row from a second copy of the file. Copying gives a stale file a new time, so a copy's other versions of known rows
     * count only once it has also had a row of its own.
     */
    int addFromCopy(String line, String rowId, String path, boolean newer) {
        if (!hasRow(rowId)) {
            state.put(CONTRIBUTORS, path, "yes");
        } else if (!newer) {
            return 0;
        }
        waiting.add(Map.entry(line, rowId));
        if (state.get(CONTRIBUTORS, path).isEmpty()) {
            return 0;
        }
        int added = waiting.stream()
                .mapToInt(row -> add(row.getKey(), row.getValue()))
                .sum();
        waiting.clear();
        return added;
    }

    /** Adds a record that lists the undone lines, if the list has changed. */
    void undoAllBut(Set<String> rowIds) {
        Set<Long> live = rowIds.stream().map(Hashes::of).collect(toSet());
        long undoRow = Hashes.of(UndoneLines.ROW_ID);
        SortedSet<Long> undone = new TreeSet<>();
        state.archivedRows().forEach((id, row) -> {
            if (hasId(id, row) && id != undoRow && !live.contains(id)) {
                undone.addAll(row.lines());
            }
        });
        rowIdsByLine.forEach((line, id) -> {
            if (!id.isEmpty() && !rowIds.contains(id)) {
                undone.add(line);
            }
        });
        if (!undone.isEmpty() || state.archivedRows().containsKey(undoRow)) {
            add(UndoneLines.record(undone).toString(), "");
        }
    }

    boolean isEmpty() {
        return lines.size() == 0;
    }

    /**
     * Archives and indexes the records, unless the source is excluded.
     *
     * @param moved whether to update the source's path to this file
     * @return false if it must be retried later
     */
    boolean save(CommitBatch batch, DiscoveredFile file, boolean moved) throws IOException {
        byte[] bytes = lines.toByteArray();
        if (ExclusionCheck.isExcluded(batch, name)) {
            return true;
        }
        ExclusionCheck check = known != null
                ? ExclusionCheck.ALLOWED
                : ExclusionCheck.of(batch, file, name, () -> new ByteArrayInputStream(bytes));
        if (check == ExclusionCheck.DEFERRED && !name.side()) {
            batch.counters.deferred.add(name.identity());
        }
        if (check != ExclusionCheck.ALLOWED) {
            return check == ExclusionCheck.EXCLUDED;
        }
        Checkpoint source =
                known != null ? known : batch.sources.create(name, file.stamp().path(), null);
        try (SourceLog log = batch.claim(source.key()) ? batch.open(source) : null) {
            // Deduplication is valid only if the index covers the whole log.
            boolean current = log != null && !source.isBehind() && log.extent().equals(source.extent());
            if (log != null && current) {
                log.setSource(moved ? log.source().seenAt(file.stamp().path()) : log.source());
                append(bytes, log);
                batch.counters.read(file, bytes.length);
            } else {

                batch.leaveUnfinished();
            }
            if (log != null) {
                batch.indexLog(source, log, state, true);
            }
            return current;
        }
    }

    private static void append(byte[] bytes, SourceLog log) throws IOException {
        Tail tail = new Tail(new ByteArrayInputStream(bytes));
        byte[] chunk = new byte[Math.min(bytes.length, SourceLog.CHUNK)];
        while (tail.length() < bytes.length) {
            int count = SourceLog.readChunk(tail, chunk, bytes.length);
            // These bytes are not a prefix of any file, so they need no head or tail checksum.
            log.append(chunk, count, new Extent(log.extent().length() + count, 0, 0));
        }
    }
}
