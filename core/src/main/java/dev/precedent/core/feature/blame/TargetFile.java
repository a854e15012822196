package dev.precedent.core.feature.blame;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** A file, with the lines whose origin is wanted. Lines are counted from 0, and are not redacted. */
final class TargetFile {
    /** A line with this many letters and digits is unlikely to be written twice by chance. */
    private static final double DISTINCTIVE_LETTERS = 36;

    private final List<String> paths;
    private final List<String> lines;
    private final NavigableMap<Integer, Commit> commits;
    private final Code code;
    private final Code removed;
    private final Map<String, Integer> occurrences = new HashMap<>();

    /**
     * @param paths its path in the repository, and then its former ones
     * @param commits the lines to compare with edits, each with the commit that added it
     * @param removed the lines that the commit removed
     */
    TargetFile(List<String> paths, List<String> lines, NavigableMap<Integer, Commit> commits, List<String> removed) {
        this.paths = paths;
        this.lines = lines;
        this.commits = commits;
        this.code = new Code(lines);
        this.removed = new Code(removed);
        code.keys().forEach(key -> occurrences.merge(key, 1, Integer::sum));
    }

    /** How distinctive a piece of code is by its length alone, from 0 to 1. */
    static double weightOf(String code) {
        int letters = Code.letters(code);
        return letters == 0 ? 0 : Math.min(1, 0.1 + letters / DISTINCTIVE_LETTERS);
    }

    /** How distinctive a line is, from 0 to 1. Equal lines share one weight. */
    double weight(int line) {
        return weightOf(code.line(line)) / occurrences.getOrDefault(code.key(line), 1);
    }

    boolean hasLine(String key) {
        return occurrences.containsKey(key);
    }

    String path() {
        return paths.getFirst();
    }

    List<String> paths() {
        return paths;
    }

    List<String> lines() {
        return lines;
    }

    NavigableMap<Integer, Commit> commits() {
        return commits;
    }

    Commit commit(int line) {
        return requireNonNull(commits.get(line));
    }

    Code code() {
        return code;
    }

    Code removed() {
        return removed;
    }
}
