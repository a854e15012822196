package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Diffs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads a commit's message and changes from git. */
final class CommitReader {
    /** The context is each whole file, which shows whether a line is the only one of its kind. */
    private static final List<String> DIFF = List.of(
            "diff-tree",
            "-r",
            "-p",
            "-M",
            "--root",
            "--no-commit-id",
            "--no-ext-diff",
            "--no-textconv",
            "--unified=1000000");

    private CommitReader() {}

    static Target.Changes read(Git git, String hash) throws IOException {
        // Four fields for the commit, and four for its first parent if it has one.
        String[] fields = git.read(
                        "log",
                        "-2",
                        "-z",
                        "--first-parent",
                        "--no-show-signature",
                        "--encoding=UTF-8",
                        "--format=%H%x00%at%x00%ct%x00%B",
                        hash,
                        "--")
                .split("\0", -1);
        Commit commit = Commit.of(hash, fields[1], fields[2]);
        Commit parent = fields.length > 7 ? Commit.of(fields[4], fields[5], fields[6]) : null;
        Stream<String> revisions = parent == null ? Stream.of(hash) : Stream.of(parent.hash(), hash);
        String diff = git.read(Stream.of(DIFF.stream(), revisions, Stream.of("--"))
                .flatMap(words -> words)
                .toArray(String[]::new));
        List<TargetFile> files = new ArrayList<>();
        Set<String> oldLines = new HashSet<>();
        for (String section : ("\n" + diff).split("\ndiff --git ", -1)) {
            int body = section.indexOf("\n@@ ");
            if (body >= 0) {
                files.add(file(
                        paths(section.substring(0, body)), Code.lines(section.substring(body + 1)), commit, oldLines));
            }
        }
        return new Target.Changes(
                git, commit, fields[3].strip(), parent == null ? 0 : parent.authored(), files, oldLines);
    }

    private static List<String> paths(String header) {
        return Code.lines(header).reversed().stream()
                .filter(line -> line.startsWith("+++ ") || line.startsWith("--- "))
                .map(Diffs::pathInHeader)
                .filter(path -> !path.equals("/dev/null"))
                .distinct()
                .toList();
    }

    private static TargetFile file(List<String> paths, List<String> body, Commit commit, Set<String> oldLines) {
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        NavigableMap<Integer, Commit> added = new TreeMap<>();
        for (String line : body) {
            String text = line.substring(Math.min(1, line.length()));
            if (line.startsWith("+")) {
                added.put(after.size(), commit);
                after.add(text);
            } else if (line.startsWith("-")) {
                before.add(text);
                removed.add(text);
            } else if (line.startsWith(" ") || line.isEmpty()) {
                before.add(text);
                after.add(text);
            }
        }
        oldLines.addAll(new Code(before).keys());
        return new TargetFile(paths, after, added, removed);
    }
}
