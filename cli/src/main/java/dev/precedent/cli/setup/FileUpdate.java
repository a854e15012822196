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
 * A planned change to one file.
 *
 * @param purpose what Precedent's part of the file is for
 * @param newText null to delete the file
 * @param backupAction what to do with the file's backup
 */
public record FileUpdate(
        Path file,
        String purpose,
        Action action,
        @JsonIgnore @Nullable String newText,
        @JsonIgnore Backup backupAction) {
    private static final String BACKUP_SUFFIX = ".precedent-backup";

    public enum Action implements Labelled {
        CREATE,
        UPDATE,
        DELETE,
        KEEP
    }

    public enum Backup {
        CREATE,
        DELETE,
        KEEP
    }

    /** @param all every edit that setup can make to this file, including {@code edit} */
    static FileUpdate planApply(Path file, String purpose, FileEdit edit, FileEdit all) throws IOException {
        String before = read(file);
        String after = edit.apply(requireNonNullElse(before, ""));
        if (before == null || after.equals(before)) {
            return new FileUpdate(file, purpose, before == null ? Action.CREATE : Action.KEEP, after, Backup.KEEP);
        }
        // The backup keeps the file as it was before the first setup.
        boolean needsBackup = !all.isIn(before) || lacksBackup(file, before, all);
        return new FileUpdate(file, purpose, Action.UPDATE, after, needsBackup ? Backup.CREATE : Backup.KEEP);
    }

    /** @param all as for {@link #planApply} */
    static FileUpdate planRemove(Path file, String purpose, FileEdit edit, FileEdit all) throws IOException {
        String before = read(file);
        if (before == null || !edit.isIn(before)) {
            return new FileUpdate(file, purpose, Action.KEEP, before, Backup.KEEP);
        }
        String after = edit.remove(before);
        boolean partRemains = all.isIn(after);
        String original = read(backupOf(file));
        if (original != null
                && (differOnlyIn(edit, original, after) || (!partRemains && differOnlyIn(all, original, after)))) {
            // Nothing else has changed since the backup, so restore it exactly.
            return new FileUpdate(file, purpose, Action.UPDATE, original, Backup.DELETE);
        }
        if (after.isEmpty()) {
            return new FileUpdate(
                    file, purpose, Action.DELETE, null, all.wroteAllOf(before) ? Backup.KEEP : Backup.CREATE);
        }
        // The first backup is still needed to undo a part that remains.
        boolean needsBackup = !partRemains || lacksBackup(file, before, all);
        return new FileUpdate(file, purpose, Action.UPDATE, after, needsBackup ? Backup.CREATE : Backup.KEEP);
    }

    static boolean contains(Path file, FileEdit edit) throws IOException {
        return edit.isIn(requireNonNullElse(read(file), ""));
    }

    private static boolean lacksBackup(Path file, String text, FileEdit all) {
        return !Files.exists(backupOf(file)) && !all.wroteAllOf(text);
    }

    /** Adds the part before removing it, since removal also drops what the part leaves empty. */
    private static boolean differOnlyIn(FileEdit edit, String one, String other) {
        try {
            return edit.remove(edit.apply(one)).equals(edit.remove(edit.apply(other)));
        } catch (FileEdit.RefusedException notComparable) {
            return false;
        }
    }

    /** The backup that this update makes, if any. */
    @JsonProperty
    public @Nullable Path backup() {
        return backupAction == Backup.CREATE ? backupOf(file) : null;
    }

    void execute() throws IOException {
        if (backupAction == Backup.CREATE) {
            write(backupOf(file), requireNonNull(read(file)), file);
        }
        if (action == Action.DELETE) {
            Files.delete(resolveLinks(file));
        } else if (action != Action.KEEP) {
            write(resolveLinks(file), requireNonNull(newText), file);
        }
        if (backupAction == Backup.DELETE) {
            Files.delete(backupOf(file));
        }
    }

    private static Path backupOf(Path file) {
        return file.resolveSibling(file.getFileName() + BACKUP_SUFFIX);
    }

    /** Writing to the target keeps a symbolic link, such as one into a dotfiles repository. */
    static Path resolveLinks(Path file) throws IOException {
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

    /** The temporary file is private until it gets the permissions of {@code permissionsFrom}. */
    private static void write(Path target, String text, Path permissionsFrom) throws IOException {
        Path temp = Files.createTempFile(Files.createDirectories(Disk.folderOf(target)), ".precedent", ".tmp");
        try {
            Files.writeString(temp, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (Files.exists(permissionsFrom) && Disk.isPosix(permissionsFrom)) {
                Files.setPosixFilePermissions(temp, Files.getPosixFilePermissions(permissionsFrom));
            }
            Disk.moveIntoPlace(temp, target);
        } finally {
            Files.deleteIfExists(temp);
        }
    }
}
