package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Rewrites the archive files of format 1 that hold {@link LongStrings}, so that each is stored once. Such files are
 * valid as they are, so this only saves space and may stop at any time. The caller holds the write lock.
 */
public record FormatUpgrade(Archive archive) {
    /** Does nothing unless the store is marked as needing it. */
    public void run(Deadline stop) throws IOException {
        if (!archive.store().has(Store.Marker.UPGRADING)) {
            return;
        }
        for (SourceKey key : archive.keys()) {
            if (stop.passed()) {
                return;
            }
            try {
                upgrade(key);
            } catch (UnreadableException cannotBeOpened) {
                // It stays as it is, and doctor reports it.
            }
        }
        archive.store().clear(Store.Marker.UPGRADING);
    }

    private static boolean hasLongString(ArchiveFile file) throws IOException {
        for (Frame frame : file.frames) {
            byte[] content =
                    frame.length() < LongStrings.MIN_PIECE || file.isShared(frame) ? null : file.content(frame);
            if (content != null && !LongStrings.pieces(content, content.length).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The copy and the original exist together, and this must not be what fills the disk. */
    private boolean hasRoomFor(ArchiveFile file) throws IOException {
        return Files.getFileStore(archive.store().folder()).getUsableSpace() > 2 * file.end();
    }

    private static boolean isUndamaged(ArchiveFile file) throws IOException {
        return file.isIntact() && !file.endsInDamage() && !file.hasRecordedLoss();
    }

    private void upgrade(SourceKey key) throws IOException {
        Path path = archive.path(key);
        Path temp = Archive.tempBeside(path);
        try {
            if (tryCopy(key, temp)) {
                Disk.moveIntoPlace(temp, path);
            }
        } finally {
            Files.deleteIfExists(temp);
        }
    }

    /** False if the file needs no upgrade or cannot have one, or if the copy fails any of the original's checksums. */
    private boolean tryCopy(SourceKey key, Path temp) throws IOException {
        try (ArchiveFile file = archive.read(key)) {
            Source source = file.source();
            if (source == null || !hasLongString(file) || !isUndamaged(file) || !hasRoomFor(file)) {
                return false;
            }
            Files.deleteIfExists(temp);
            try (ArchiveFile copy = new ArchiveFile(Disk.openToWrite(temp), archive.shared())) {
                boolean same = new FrameWriter(copy).copy(file.read(0, gap -> {}), source, file.extent())
                        && ArchiveComparison.isPrefixOf(file, copy.read(0, gap -> {}));
                copy.channel.force(true);
                return same;
            }
        }
    }
}
