package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.model.RecordedPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the project behind a folder's name, which is its path with a dash for each run of other characters. */
final class Slugs {
    private static final int MAX_PATH = 1000;

    private Slugs() {}

    /** The project's folder above a transcript; null for any other file. */
    static @Nullable Path folderOf(Path file) {
        Path at = file.getParent();
        while (at != null && !FileNames.name(at, 0).equals(TranscriptAdapter.FOLDER)) {
            at = at.getParent();
        }
        return at == null ? null : at.getParent();
    }

    /** Empty for a file outside the transcripts' folder. */
    static String of(Path transcript) {
        Path folder = folderOf(transcript);
        return folder == null ? "" : FileNames.name(folder, 0);
    }

    /** The project that a file beside the transcripts names, or else a folder on this machine that fits the slug. */
    static @Nullable String projectOf(Path transcript) {
        Path folder = folderOf(transcript);
        if (folder == null) {
            return null;
        }
        String trusted =
                JsonFiles.optional(folder.resolve(".workspace-trusted")).text("workspacePath");
        return !trusted.isEmpty()
                ? trusted
                : Optional.ofNullable(folder.getRoot())
                        .flatMap(root -> find(root, FileNames.name(folder, 0).toLowerCase(Locale.ROOT)))
                        .map(Path::toString)
                        .orElse(null);
    }

    private static Optional<Path> find(Path folder, String slug) {
        return slug(folder.toString()).equals(slug)
                ? Optional.of(folder)
                : FileNames.matching(folder, "*").stream()
                        .filter(child -> (slug + "-").startsWith(slug(child.toString()) + "-")
                                && !slug(FileNames.name(child, 0)).isEmpty()
                                && Files.isDirectory(child))
                        .flatMap(child -> find(child, slug).stream())
                        .findFirst();
    }

    /** The start of an absolute path that fits the slug; empty if none does. */
    static String folderIn(String path, String slug) {
        for (int end = path.length();
                RecordedPaths.isAbsolute(path) && end > 1 && end < MAX_PATH;
                end = Math.max(path.lastIndexOf('/', end - 1), path.lastIndexOf('\\', end - 1))) {
            if (slug(path.substring(0, end)).equalsIgnoreCase(slug)) {
                return path.substring(0, end);
            }
        }
        return "";
    }

    private static String slug(String path) {
        return path.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip()
                .replace(' ', '-');
    }
}
