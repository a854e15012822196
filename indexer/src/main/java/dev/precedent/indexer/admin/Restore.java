package dev.precedent.indexer.admin;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.History;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.sync.SourceHeader;
import dev.precedent.indexer.ingest.sync.StoreWriter;
import dev.precedent.indexer.ingest.sync.SyncOptions;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.ArchiveComparison;
import dev.precedent.indexer.store.archive.ArchiveFile;
import dev.precedent.indexer.store.archive.Quarantine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/** Merges a backup into a store, source by source. Nothing that the store holds is removed or shortened. */
public final class Restore {
    /**
     * What a restore did, in sources.
     *
     * @param extended sources of which the backup held more
     * @param forgotten sources left out because their session was forgotten here
     * @param renamed sources whose key names other content here, each with its new key
     * @param damaged sources that are damaged in the backup, of which what could be read was restored
     */
    public record Report(
            int added,
            int extended,
            int unchanged,
            int forgotten,
            Map<SourceKey, SourceKey> renamed,
            List<SourceKey> damaged) {}

    private enum Relation {
        CONTAINED,
        EXTENDS,
        /** The backup has the start of a source that is damaged here. */
        REPAIRS_START,
        DIFFERS
    }

    private final Archive archive;
    private final Tombstones tombstones;
    private final Set<String> ownPaths;
    private final Map<SourceKey, SourceKey> renamed = new TreeMap<>();
    private int added;
    private int extended;
    private int unchanged;
    private int forgotten;

    private Restore(Store store, Catalog catalog) throws IOException {
        archive = new Archive(store);
        tombstones = Tombstones.of(store);
        ownPaths = catalog.checkpoints().stream()
                .map(source -> source.source().path())
                .collect(toSet());
    }

    public static Report merge(Workspace workspace, Path file, boolean indexDamaged) throws IOException {
        Store store = workspace.store();
        try (ZipFile zip = BackupFile.open(file);
                StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE);
                StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
            // Recover entries from the index before the backup's files replace damaged ones.
            writer.verifyArchive();
            History before = writer.history();
            Restore restore = new Restore(store, before.catalog());
            store.set(Store.Marker.SYNCING);
            if (BackupFile.formatOf(zip) < Store.FORMAT) {
                store.set(Store.Marker.UPGRADING);
            }
            List<SourceKey> damaged;
            try {
                BackupFile backup = BackupFile.unpack(zip, store);
                damaged = backup.damaged();
                // Only forget removes history, so the backup's tombstones do not apply to sessions stored here.
                Tombstones inherited = backup.tombstones()
                        .excluding(before.sessions().all())
                        .excluding(before.sessions().managed().all());
                if (!inherited.isEmpty()) {
                    restore.tombstones.plus(inherited).save(store);
                }
                RememberedPaths.add(store, backup.paths());
                if (!backup.withdrawals().isEmpty()) {
                    Withdrawals.of(store).plus(backup.withdrawals()).save(store);
                }
                for (SessionLog log : backup.logs()) {
                    if (!restore.tombstones.covers(log)) {
                        new SessionLogs(store).merge(log.records());
                    }
                }
                for (Map.Entry<Path, SourceKey> unidentified :
                        backup.unidentified().entrySet()) {
                    new Quarantine(store).addIfAbsent(unidentified.getValue(), unidentified.getKey());
                }
                for (Map.Entry<Source, Path> source : backup.sources().entrySet()) {
                    restore.merge(source.getKey(), source.getValue());
                }
            } finally {
                Disk.deleteTree(store.staging());
            }
            writer.verifyArchive();
            writer.replay();
            writer.eraseForgotten();
            writer.sync(SyncOptions.NO_DEADLINE);
            writer.finishUpgrade(Deadline.never());
            return new Report(
                    restore.added, restore.extended, restore.unchanged, restore.forgotten, restore.renamed, damaged);
        }
    }

    private void merge(Source source, Path staged) throws IOException {
        try (ArchiveFile incoming = ArchiveFile.open(staged, archive.shared())) {
            if (tombstones.covers(source.name())
                    || SourceHeader.isForgotten(source.name(), () -> incoming.read(0, damage -> {}), tombstones)) {
                forgotten++;
                return;
            }
            int ordinal = source.ordinal();
            while (!mergeAs(source, ordinal, incoming)) {
                ordinal++;
            }
            if (ordinal != source.ordinal()) {
                renamed.put(source.key(), SourceKey.of(source.name(), ordinal));
            }
        }
    }

    /** Returns false if this ordinal's key is taken by different content. */
    private boolean mergeAs(Source source, int ordinal, ArchiveFile incoming) throws IOException {
        SourceKey key = SourceKey.of(source.name(), ordinal);
        Archive.FileInfo own = archive.peek(key);
        if (own == null) {
            SourceKey replaces =
                    source.replaces() == null ? null : renamed.getOrDefault(source.replaces(), source.replaces());
            boolean onDisk = source.onDisk() && (ordinal == source.ordinal() || !ownPaths.contains(source.path()));
            archive.importFile(
                    incoming,
                    new Source(
                            key,
                            source.name(),
                            ordinal,
                            source.path(),
                            replaces,
                            onDisk,
                            source.settled(),
                            source.project(),
                            source.checkout()));
            added++;
            return true;
        }
        Relation relation = own.source().name().equals(source.name()) ? compare(incoming, key) : Relation.DIFFERS;
        switch (relation) {
            case CONTAINED -> unchanged++;
            case EXTENDS -> {
                archive.importFile(incoming, own.source());
                extended++;
            }
            case REPAIRS_START -> {
                archive.replaceStart(incoming, own.source());
                extended++;
            }
            case DIFFERS -> {
                return false;
            }
        }
        return true;
    }

    /** An intact copy also replaces a damaged one. */
    private Relation compare(ArchiveFile incoming, SourceKey key) throws IOException {
        try (ArchiveFile own = archive.read(key)) {
            if (incoming.extent().length() >= own.extent().length()
                    && incoming.isIntact()
                    && ArchiveComparison.isRepairableBy(own, incoming)) {
                return incoming.extent().length() > own.extent().length() || !own.isIntact()
                        ? Relation.EXTENDS
                        : Relation.CONTAINED;
            }
            if (ArchiveComparison.containsAllOf(own, incoming)) {
                return Relation.CONTAINED;
            }
            if (incoming.extent().equals(own.extent()) && ArchiveComparison.containsAllOf(incoming, own)) {
                return Relation.EXTENDS;
            }
            boolean earlier = incoming.extent().length() < own.extent().length()
                    && incoming.isIntact()
                    && ArchiveComparison.isRepairableBy(own, incoming);
            return earlier && !own.isIntact() ? Relation.REPAIRS_START : Relation.DIFFERS;
        }
    }
}
