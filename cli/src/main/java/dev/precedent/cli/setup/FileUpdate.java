package dev.precedent.cli.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.model.Labelled;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * What is to become of one file.
 *
 * @param purpose what Precedent's part in it is for
 * @param after its new text; null to delete it
 * @param backupAction what becomes of the copy beside it
 */
public record FileUpdate(
        Path file,
        String purpose,
        @JsonProperty("action") Verb verb,
        @JsonIgnore @Nullable String after,
        @JsonIgnore Backup backupAction) {
    private static final String BACKUP = ".precedent-backup";

    public enum Verb implements Labelled {
        CREATE,
        UPDATE,
        DELETE,
        KEEP
    }

    public enum Backup {
        MAKE,
        DROP,
        LEAVE
    }

    static FileUpdate applying(Path file, String purpose, FileEdit edit) throws IOException {
        String before = read(file);
        String after = edit.applied(requireNonNullElse(before, ""));
        if (before == null || after.equals(before)) {
            return new FileUpdate(file, purpose, before == null ? Verb.CREATE : Verb.KEEP, after, Backup.LEAVE);
        }
        // The copy stays that of the file as it was before Precedent first came.
        boolean first = edit.removed(before).equals(before) || (!Files.exists(backupOf(file)) && !edit.isAllOf(before));
        return new FileUpdate(file, purpose, Verb.UPDATE, after, first ? Backup.MAKE : Backup.LEAVE);
    }

    static FileUpdate removing(Path file, String purpose, FileEdit edit) throws IOException {
        String before = read(file);
        String after = before == null ? null : edit.removed(before);
        if (before == null || before.equals(after)) {
            return new FileUpdate(file, purpose, Verb.KEEP, before, Backup.LEAVE);
        }
        String original = read(backupOf(file));
        if (original != null && edit.removed(edit.applied(original)).equals(after)) {
            // Nothing else has changed since, so the very bytes can come back.
            return new FileUpdate(file, purpose, Verb.UPDATE, original, Backup.DROP);
        }
        return "".equals(after)
                ? new FileUpdate(file, purpose, Verb.DELETE, null, edit.isAllOf(before) ? Backup.LEAVE : Backup.MAKE)
                : new FileUpdate(file, purpose, Verb.UPDATE, after, Backup.MAKE);
    }

    /** The backup that this update makes, if any. */
    @JsonProperty
    public @Nullable Path backup() {
        return backupAction == Backup.MAKE ? backupOf(file) : null;
    }

    void carryOut() throws IOException {
        if (backupAction == Backup.MAKE) {
            write(backupOf(file), requireNonNull(read(file)), file);
        }
        if (verb == Verb.DELETE) {
            Files.delete(real(file));
        } else if (verb != Verb.KEEP) {
            write(real(file), requireNonNull(after), file);
        }
        if (backupAction == Backup.DROP) {
            Files.delete(backupOf(file));
        }
    }

    private static Path backupOf(Path file) {
        return file.resolveSibling(file.getFileName() + BACKUP);
    }

    /** A link, as into a repository of dot files, stays a link. */
    static Path real(Path file) throws IOException {
        return Files.exists(file)
                ? file.toRealPath()
                : Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
    }

    private static @Nullable String read(Path file) throws IOException {
        try {
            return Files.readString(file);
        } catch (NoSuchFileException absent) {
            return null;
        } catch (CharacterCodingException e) {
            throw new FileEdit.RefusedException("it is not UTF-8");
        }
    }

    /** The draft is private until it has the permissions of the file whose text it holds. */
    private static void write(Path target, String text, Path model) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(Disk.folderOf(target)), ".precedent", ".tmp");
        try {
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (Files.exists(model) && Disk.isPosix(model)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(model));
            }
            Disk.moveIntoPlace(draft, target);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
