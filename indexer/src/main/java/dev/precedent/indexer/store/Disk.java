package dev.precedent.indexer.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/** File system helpers. New files and folders are accessible to their owner only. */
public final class Disk {
    private static final Duration REPLACE_WAIT = Duration.ofSeconds(5);
    private static final Duration REPLACE_POLL = Duration.ofMillis(10);
    private static final long ALMOST_FULL = 1 << 20;

    private Disk() {}

    public static void createFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null) {
            createFolder(parent);
        }
        try {
            Files.createDirectory(folder, permissions(folder, "rwx------"));
            if (Platform.isWindows()) {
                makePrivate(folder);
            }
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw new NotDirectoryException(folder.toString());
            }
        }
        if (parent != null && Files.isReadable(parent)) {
            fsyncFolder(parent);
        }
    }

    public static FileChannel openToWrite(Path file) throws IOException {
        boolean isNewOnWindows = Platform.isWindows() && Files.notExists(file);
        FileChannel channel = FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                permissions(file, "rw-------"));
        try {
            if (isNewOnWindows) {
                makePrivate(file);
            }
            return channel;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(channel);
            throw e;
        }
    }

    public static void write(FileChannel channel, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    /** Replaces a file's text atomically and durably. */
    public static void replace(Path file, String text) throws IOException {
        Path temp = file.resolveSibling(file.getFileName() + ".tmp");
        try (FileChannel channel = openToWrite(temp)) {
            write(channel.truncate(0), ByteBuffer.wrap(text.getBytes(UTF_8)));
            channel.force(true);
        }
        moveIntoPlace(temp, file);
    }

    /** The caller must have fsynced the temporary file, and closed the other. Waits for other processes to close it. */
    public static void moveIntoPlace(Path temp, Path file) throws IOException {
        for (Deadline wait = Deadline.after(REPLACE_WAIT);
                !tryMoveIntoPlace(temp, file);
                LockSupport.parkNanos(REPLACE_POLL.toNanos())) {
            if (wait.passed()) {
                throw new FileSystemException(file.toString(), null, "it is read-only, or another program has it open");
            }
        }
    }

    /** False if the move is refused on Windows, which does not replace a file that a reader or a virus scanner has open. */
    public static boolean tryMoveIntoPlace(Path temp, Path file) throws IOException {
        try {
            Files.move(temp, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (isPosix(file) || Files.notExists(temp)) {
                throw e;
            }
            return false;
        }
        fsyncFolder(folderOf(file));
        return true;
    }

    /** Fsyncs a folder, which makes creations, renames and deletions in it durable. Java cannot do so on Windows. */
    public static void fsyncFolder(Path folder) throws IOException {
        if (!isPosix(folder)) {
            return;
        }
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Some network file systems cannot either. Any other failure must stop the commit.
            if (!String.valueOf(e.getMessage()).matches(".*(Invalid argument|not supported).*")) {
                throw e;
            }
        }
    }

    /** Whether a write into a folder failed because of a full disk, a quota or a file size limit. */
    public static boolean isFull(IOException failure, Path folder) {
        if (String.valueOf(failure.getMessage()).matches("(?s).*(No space left|quota|File too large).*")) {
            return true;
        }
        // Windows gives its messages in the user's language.
        File volume = new File(folder.toString());
        return !(failure instanceof AccessDeniedException)
                && volume.canWrite()
                && volume.getTotalSpace() > 0
                && volume.getUsableSpace() < ALMOST_FULL;
    }

    public static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Resolves symbolic links in the part of the path that exists. */
    public static Path resolved(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path.getParent() == null ? path : resolved(path.getParent()).resolve(path.getFileName());
        }
    }

    public static void makePrivate(Path path) throws IOException {
        if (isPosix(path)) {
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        } else if (Platform.isWindows()) {
            WindowsAccess.makePrivate(path);
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Sorted by name; empty if the folder does not exist. */
    public static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
    }

    /** Links are removed, not followed. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                deleteTree(child);
            }
        }
        Files.deleteIfExists(path);
    }

    /** The total size of a tree. Files deleted concurrently count as empty. */
    public static long size(Path path) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            long size = attributes.isDirectory() ? 0 : attributes.size();
            for (Path child : attributes.isDirectory() ? children(path) : List.<Path>of()) {
                size += size(child);
            }
            return size;
        } catch (NoSuchFileException gone) {
            return 0;
        }
    }

    /** A small file's text; empty if it does not exist. */
    public static String read(Path file) throws IOException {
        try {
            return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (NoSuchFileException gone) {
            return "";
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String bits) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(bits))}
                : new FileAttribute<?>[0];
    }

    public static boolean isReadableFile(Path path) {
        return Files.isRegularFile(path) && Files.isReadable(path);
    }
}
