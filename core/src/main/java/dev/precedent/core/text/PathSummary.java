package dev.precedent.core.text;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.List;

/** Describes many paths in a few words: the folder that holds most of them, and the first of the others. */
public final class PathSummary {
    private static final int MAX_NAMED = 3;

    private PathSummary() {}

    public static String of(List<String> paths) {
        String folder = paths.size() <= MAX_NAMED ? "" : folderOfMost(paths);
        if (folder.isEmpty()) {
            return firstOf(paths);
        }
        List<String> others =
                paths.stream().filter(path -> !isUnder(folder, path)).toList();
        return (paths.size() - others.size()) + " places under " + folder
                + (others.isEmpty() ? "" : " and in " + firstOf(others));
    }

    /** The deepest folder that holds more than half of the paths, and therefore the middle one; empty if only the root does. */
    private static String folderOfMost(List<String> paths) {
        String middle = paths.stream().sorted().toList().get(paths.size() / 2);
        for (int end = middle.lastIndexOf(File.separator); end > 0; end = middle.lastIndexOf(File.separator, end - 1)) {
            String folder = middle.substring(0, end);
            if (paths.stream().filter(path -> isUnder(folder, path)).count() > paths.size() / 2) {
                return folder;
            }
        }
        return "";
    }

    private static boolean isUnder(String folder, String path) {
        return path.startsWith(folder + File.separator);
    }

    private static String firstOf(List<String> paths) {
        return paths.stream().limit(MAX_NAMED).collect(joining(", "))
                + (paths.size() > MAX_NAMED ? " and " + (paths.size() - MAX_NAMED) + " more" : "");
    }
}
