package dev.precedent.indexer.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stores each of the {@link LongStrings} once, in a file named by its SHA-256. Archive files hold references to it.
 * Thread-safe; changing it requires the write lock.
 */
public record SharedPieces(Store store) {
    static final int REFERENCE_MAGIC = 0x184D2A53;

    /** A reference is a skippable frame with the name and its checksum. */
    static final int REFERENCE_SIZE = SkippableFrames.PREFIX + 64 + SkippableFrames.CHECKSUM;

    /** The piece that a frame's data refers to; null unless the buffer starts with an intact reference. */
    static @Nullable String nameIn(ByteBuffer data) {
        ByteBuffer frame = data.slice().order(ByteOrder.LITTLE_ENDIAN);
        String name = frame.limit() < REFERENCE_SIZE || frame.getInt(0) != REFERENCE_MAGIC
                ? null
                : SkippableFrames.checkedText(
                        frame.slice(SkippableFrames.PREFIX, REFERENCE_SIZE - SkippableFrames.PREFIX)
                                .order(ByteOrder.LITTLE_ENDIAN));
        return name != null && name.chars().allMatch(HexFormat::isHexDigit) ? name : null;
    }

    public Path path(String name) {
        return folder().resolve(name + Archive.SUFFIX);
    }

    /** Makes a piece durable, and returns a reference to it. A damaged file of the same piece is replaced. */
    ByteBuffer add(byte[] piece) throws IOException {
        String name = nameOf(piece);
        if (Arrays.equals(read(name), piece)) {
            // An interrupted sync may have renamed it and got no further.
            Disk.fsyncFolder(folder());
        } else {
            write(name, Compression.compress(piece, piece.length));
        }
        return SkippableFrames.of(REFERENCE_MAGIC, name.getBytes(UTF_8));
    }

    /** Adds a piece from the contents of its file in another store, unless they are damaged. */
    public void addCompressed(InputStream file) throws IOException {
        byte[] piece = decompress(file);
        if (piece != null) {
            add(piece);
        }
    }

    private void write(String name, ByteBuffer compressed) throws IOException {
        Disk.createFolder(folder());
        // Two threads may add the same piece.
        Path temp = folder().resolve(name + "." + Thread.currentThread().threadId() + Archive.TEMP_SUFFIX);
        try (FileChannel channel = Disk.openToWrite(temp)) {
            Disk.write(channel.truncate(0), compressed);
            channel.force(true);
        }
        Disk.moveIntoPlace(temp, path(name));
    }

    /** Null if the piece is missing or fails zstd's checksum. */
    byte @Nullable [] read(String name) throws IOException {
        try (InputStream file = Files.newInputStream(path(name))) {
            return decompress(file);
        } catch (NoSuchFileException | AccessDeniedException lost) {
            return null;
        }
    }

    public boolean isIntact(String name) throws IOException {
        return read(name) != null;
    }

    private static byte @Nullable [] decompress(InputStream file) throws IOException {
        return Compression.decompressFirst(ByteBuffer.wrap(file.readNBytes(Frame.CAPACITY)), LongStrings.MAX_PIECE);
    }

    /** The pieces that an archive file refers to, even from a frame whose header is damaged. */
    public Set<String> usedBy(Path archiveFile) throws IOException {
        try (ArchiveFile file = ArchiveFile.open(archiveFile, this)) {
            return file.sharedPieces();
        }
    }

    /** Deletes the pieces that no file refers to. If a file that might cannot be read, returns it and deletes none. */
    public Optional<Path> removeUnused() throws IOException {
        Set<Path> unused = new HashSet<>(Disk.children(folder()));
        if (unused.isEmpty()) {
            return Optional.empty();
        }
        Optional<Path> unreadable = Optional.empty();
        for (Path file : new Archive(store).files()) {
            if (file.startsWith(folder()) || Files.isDirectory(file)) {
                continue;
            }
            if (Disk.isReadableFile(file)) {
                usedBy(file).forEach(name -> unused.remove(path(name)));
            } else {
                unreadable = Optional.of(file);
            }
        }
        if (unused.isEmpty()) {
            return Optional.empty();
        }
        if (unreadable.isPresent()) {
            return unreadable;
        }
        for (Path piece : unused) {
            Disk.deleteTree(piece);
        }
        Disk.fsyncFolder(folder());
        return Optional.empty();
    }

    private Path folder() {
        return store.archive().resolve("shared");
    }

    private static String nameOf(byte[] piece) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(piece));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
