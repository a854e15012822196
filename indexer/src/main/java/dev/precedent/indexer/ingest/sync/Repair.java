package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.Quarantine;
import dev.precedent.indexer.store.archive.RepairableFile;
import dev.precedent.indexer.store.index.Index;
import dev.precedent.indexer.store.index.OldIndex;
import dev.precedent.indexer.store.index.OldIndexes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.apache.lucene.index.IndexReader;

/**
 * Repairs an archive file that has lost committed bytes: from the transcript if possible, or else by appending entries
 * recovered from the index. The caller holds the write lock.
 *
 * @param version the index's schema version
 */
record Repair(Archive archive, IndexReader reader, Catalog catalog, int version) {
    /** Verifies and repairs one file. The returned checkpoint is reset if the source must be reindexed. */
    Checkpoint run(Checkpoint known) throws IOException {
        RepairableFile.SourceEnd end =
                new RepairableFile.SourceEnd(known.extent(), known.position().line());
        try (RepairableFile file = archive.openToRepair(known.key())) {
            Source source = requireNonNullElse(file.source(), known.source());
            boolean indexedDamage = known.facts().hasDamage();
            boolean hasRecovered = !file.recovered().isEmpty();
            if (file.losses(end).isEmpty()) {
                file.repairMetadata(source);
            } else if (!file.copyFromTranscript(source, known.extent())) {
                return known.isBehind() && recoverFromOtherIndex(file, source, known)
                        ? Checkpoint.start(source, known.extent())
                        : recover(file, source, known);
            }
            return indexedDamage || hasRecovered ? Checkpoint.start(source, known.extent()) : known;
        }
    }

    private Checkpoint recover(RepairableFile file, Source source, Checkpoint known) throws IOException {
        long lastLine = new EntryRecovery(archive, reader, catalog, version, known).lastLine();
        return recordLosses(file, source, known, new RepairableFile.SourceEnd(known.extent(), lastLine));
    }

    /** A replaced index may hold entries that this one has not reached. Returns whether one did. */
    private boolean recoverFromOtherIndex(RepairableFile file, Source source, Checkpoint known) throws IOException {
        try (OldIndexes indexes = OldIndexes.open(archive.store())) {
            OldIndex old =
                    indexes.withGreatest(known.key(), other -> other.position().scanned());
            Checkpoint furthest = old == null ? null : old.catalog().checkpoint(known.key());
            if (old == null
                    || furthest == null
                    || furthest.position().scanned() <= known.position().scanned()) {
                return false;
            }
            new Repair(archive, old.reader(), old.catalog(), old.version())
                    .recover(file, source, furthest.with(source, known.extent()));
            return true;
        }
    }

    /** Repairs a file that is in no index, where any damage may be in committed bytes. */
    void runUnindexed(SourceKey key) throws IOException {
        try (RepairableFile file = archive.openToRepair(key)) {
            Source source = file.source();
            if (source != null && source.key().equals(key)) {
                RepairableFile.SourceEnd end = file.inferEnd(source);
                if (!file.losses(end).isEmpty() && !file.copyFromTranscript(source, end.extent())) {
                    recordLosses(file, source, Checkpoint.start(source, end.extent()), end);
                }
                return;
            }
        } catch (UnreadableException cannotBeOpened) {
            // Quarantined below, like a file without metadata.
        }
        new Quarantine(archive.store()).add(key);
    }

    private Checkpoint recordLosses(RepairableFile file, Source source, Checkpoint known, RepairableFile.SourceEnd end)
            throws IOException {
        List<RecoveredEntries.LostRange> losses = file.unrecordedLosses(end);
        List<String> lines = new ArrayList<>();
        List<Gap> gaps = new ArrayList<>(known.facts().gaps());
        for (RecoveredEntries.LostRange lost : losses) {
            List<String> records = new ArrayList<>();
            boolean complete = new EntryRecovery(archive, reader, catalog, version, known).addTo(records, lost);
            lines.addAll(records);
            lines.add(RecoveredEntries.trailer(lost, new HashSet<>(records).size(), complete));
            Gap gap = Gap.damaged(lost.from(), lost.firstLine());
            if (!complete && !gaps.contains(gap)) {
                gaps.add(gap);
            }
        }
        if (!losses.isEmpty() || !file.reaches(end) || file.source() == null) {
            file.recordLoss(source, end, lines);
        }
        RecoveredEntries saved = file.recovered();
        List<RecoveredEntries.LostRange> all = file.losses(end);
        // A restore may have filled a gap.
        if (losses.isEmpty()
                && gaps.stream()
                        .anyMatch(gap -> gap.isDamage()
                                && (saved.isWholeAt(gap.offset())
                                        || all.stream()
                                                .noneMatch(lost ->
                                                        lost.from() <= gap.offset() && gap.offset() < lost.to())))) {
            return Checkpoint.start(source, known.extent());
        }
        return new Checkpoint(
                known.source(), known.extent(), known.position(), known.facts().withGaps(gaps));
    }

    /** Applies the result of {@link #run} to an index. */
    static void apply(Checkpoint known, Checkpoint repaired, Index index) throws IOException {
        if (repaired.equals(known)) {
            return;
        }
        if (repaired.position().equals(known.position())) {
            index.put(repaired, new EntryReader(index.reader(), SliceResolver.NONE).stateOf(known.key()));
        } else {
            index.remove(known.key());
            index.put(repaired, new AdapterState());
        }
    }
}
