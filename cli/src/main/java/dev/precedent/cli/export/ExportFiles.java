package dev.precedent.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.snapshot.SnapshotRecords;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes an export's files under temporary names, and renames them only when all are complete. */
public final class ExportFiles implements AutoCloseable {
    /** Appears near the start of every document, so that a later export can tell that it is safe to replace. */
    static final String MARKER = "Exported by Precedent";

    private static final int BUFFER_CHARACTERS = 1 << 18;

    private final Predicate<Path> isProtected;
    private final boolean overwrite;
    private final Map<Path, Path> temporaryFiles = new LinkedHashMap<>();
    private final List<Path> outdated = new ArrayList<>();

    /** Text for the file that was last appended to, which has not been written yet. */
    private final StringBuilder pending = new StringBuilder();

    private @Nullable Path pendingFile;

    public ExportFiles(Predicate<Path> isProtected, boolean overwrite) {
        this.isProtected = isProtected;
        this.overwrite = overwrite;
    }

    public void requireWritable(Path file) {
        if (isProtected.test(file)) {
            throw PrecedentException.usage(
                    "%s lies among an agent's transcripts or in the store. Name another place.".formatted(file));
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw PrecedentException.usage(
                    "%s is not a plain file. Name a file, or use --as html for a site.".formatted(file));
        }
        if (Files.exists(file) && !overwrite && !isExport(file)) {
            throw PrecedentException.usage(
                    "%s exists, and is no earlier export. Name another place, or add --yes to replace it."
                            .formatted(file));
        }
    }

    public void append(Path file, String text) {
        if (!file.equals(pendingFile) || pending.length() > BUFFER_CHARACTERS) {
            flush();
            write(file, text);
            pendingFile = file;
        } else {
            pending.append(text);
        }
    }

    private void flush() {
        if (pendingFile != null && !pending.isEmpty()) {
            write(pendingFile, pending.toString());
            pending.setLength(0);
        }
    }

    private void write(Path file, String text) {
        try {
            Path temporary = temporaryFiles.get(file);
            if (temporary == null) {
                requireWritable(file);
                temporary = Files.createDirectories(Disk.folderOf(file))
                        .resolve("." + file.getFileName() + "." + UUID.randomUUID() + ".tmp");
                temporaryFiles.put(file, temporary);
            }
            Files.write(temporary, text.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** Marks an earlier export's pages for deletion, or they would be published with this one. */
    void removeOtherPages(Path folder) throws IOException {
        Disk.children(folder).stream()
                .filter(file -> FileNames.name(file, 0).matches("[0-9a-f]{10}\\.html")
                        && !temporaryFiles.containsKey(file)
                        && isExport(file))
                .forEach(outdated::add);
    }

    public void commit() {
        flush();
        temporaryFiles.forEach((file, temporary) -> {
            try {
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw failure(file, e);
            }
        });
        outdated.forEach(ExportFiles::delete);
    }

    @Override
    public void close() {
        temporaryFiles.values().forEach(ExportFiles::delete);
    }

    private static boolean isExport(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(160), UTF_8);
            return start.isEmpty()
                    || start.contains(MARKER)
                    || start.startsWith(SnapshotRecords.HEADER)
                    || start.startsWith("{\"schema\":1,\"out\":");
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static PrecedentException failure(Path file, IOException e) {
        String cause = e instanceof FileAlreadyExistsException existing
                ? existing.getFile() + " is not a folder"
                : UnreadableException.describe(e);
        return new PrecedentException(
                PrecedentException.Kind.IO, "Cannot write %s: %s. Name another place.".formatted(file, cause), e);
    }
}
