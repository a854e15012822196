package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.DiskIndex;
import dev.precedent.indexer.store.index.OldIndex;
import dev.precedent.indexer.store.index.OldIndexes;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Applies {@link Repair} to a whole archive. The caller holds the write lock. */
record ArchiveRepairs(Archive archive, DiskIndex index) {
    private interface Selection {
        boolean includes(Checkpoint known) throws IOException;
    }

    /** Repairs from the old indexes, before the new one replaces them. */
    void beforeReplacing(OldIndexes indexes) throws IOException {
        Set<SourceKey> indexed = new HashSet<>();
        for (OldIndex old : indexes.all()) {
            old.catalog().checkpoints().forEach(known -> indexed.add(known.key()));
            for (Checkpoint known : unforgotten(old.catalog())) {
                try {
                    if (old.equals(indexes.withGreatest(
                            known.key(), other -> other.extent().length()))) {
                        new Repair(archive, old.reader(), old.catalog(), old.version()).run(known);
                    }
                } catch (UnreadableException cannotBeOpened) {
                    index.put(Checkpoint.start(known.source(), known.extent()), new AdapterState());
                }
            }
        }
        repairUnindexed(indexed::contains);
    }

    /** Repairs only missing or short files, which their headers reveal. */
    void afterCrash() throws IOException {
        repairIndexed(known -> {
            Archive.FileInfo info = archive.peek(known.key());
            return info == null || info.extent().length() < known.extent().length();
        });
    }

    void all() throws IOException {
        repairIndexed(known -> true);
        repairUnindexed(key -> index.catalog().checkpoint(key) != null);
    }

    private void repairIndexed(Selection selection) throws IOException {
        Repair repair = new Repair(archive, index.reader(), index.catalog(), Schema.VERSION);
        for (Checkpoint known : unforgotten(index.catalog())) {
            try {
                if (selection.includes(known)) {
                    Repair.apply(known, repair.run(known), index);
                }
            } catch (UnreadableException cannotBeOpened) {
                // The index keeps its entries, and doctor reports the file.
            }
        }
        index.commit();
    }

    private void repairUnindexed(Predicate<SourceKey> indexed) throws IOException {
        Repair repair = new Repair(archive, index.reader(), index.catalog(), Schema.VERSION);
        for (SourceKey key : archive.keys()) {
            if (!indexed.test(key)) {
                repair.runUnindexed(key);
            }
        }
    }

    /** An interrupted forget may have deleted a file on purpose. */
    private List<Checkpoint> unforgotten(Catalog catalog) throws IOException {
        return catalog.checkpoints().stream()
                .filter(Predicate.not(Tombstones.of(archive.store())::covers))
                .toList();
    }
}
