package dev.precedent.core.feature.blame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.feature.activity.Diffs;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file of the working tree, and asks git which commit added each line. */
final class LinesReader {
    private static final int MAX_SIZE = 8 << 20;

    /** A line such as {@code return null;} says little, so this many on either side are compared too. */
    private static final int NEIGHBOURS = 12;

    private static final Pattern LINE_HEADER = Pattern.compile("([0-9a-f]{40,64}) \\d+ (\\d+)(?: \\d+)?");

    private LinesReader() {}

    /** Reads all lines if the range is null. */
    static Target.Lines read(Git git, String path, @Nullable LineRange range) throws IOException {
        List<String> lines = Code.lines(text(git.folder().resolve(path), path));
        if (range != null && range.last() > lines.size()) {
            throw PrecedentException.usage("Line %d is past the end of %s, which has %d %s."
                    .formatted(range.last(), path, lines.size(), lines.size() == 1 ? "line" : "lines"));
        }
        LineRange wanted = range == null ? new LineRange(1, lines.size()) : range;
        int first = (int) Math.max(1, wanted.first() - NEIGHBOURS);
        int last = (int) Math.min(lines.size(), wanted.last() + NEIGHBOURS);
        NavigableMap<Integer, Commit> commits = new TreeMap<>();
        IntStream.range(first - 1, last).forEach(line -> commits.put(line, Commit.NONE));
        Set<String> paths = new LinkedHashSet<>(List.of(path));
        if (!lines.isEmpty()) {
            parse(blame(git, path, first, last), commits, paths);
        }
        return new Target.Lines(git, new TargetFile(List.copyOf(paths), lines, commits, List.of()), wanted);
    }

    private static String text(Path file, String path) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_SIZE);
        }
        String text = new String(bytes, UTF_8);
        if (text.contains("\0")) {
            throw PrecedentException.usage(
                    "%s is a binary file, which has no lines. Blame the commit that added it.".formatted(path));
        }
        if (bytes.length == MAX_SIZE) {
            throw PrecedentException.limit(
                    "%s is over %d MiB, which is too large to compare.".formatted(path, MAX_SIZE >> 20));
        }
        return text;
    }

    /** Empty for an untracked file, and before the first commit. */
    private static String blame(Git git, String path, int first, int last) throws IOException {
        Git.Output output = git.run(
                "blame",
                "--line-porcelain",
                "-w",
                "--no-textconv",
                "--no-ignore-revs-file",
                "-L" + first + "," + last,
                "--",
                path);
        if (!output.succeeded() && !output.error().matches("(?s).*no such (?:path|ref).*")) {
            throw git.failure(output);
        }
        return output.text();
    }

    private static void parse(String porcelain, NavigableMap<Integer, Commit> commits, Set<String> paths) {
        String hash = "";
        String authored = "";
        int number = 0;
        for (String line : Code.lines(porcelain)) {
            Matcher header = LINE_HEADER.matcher(line);
            String value = line.substring(line.indexOf(' ') + 1);
            if (header.matches()) {
                hash = header.group(1);
                number = Integer.parseInt(header.group(2));
            } else if (line.startsWith("author-time ")) {
                authored = value;
            } else if (line.startsWith("committer-time ") && !hash.matches("0+")) {
                commits.replace(number - 1, Commit.of(hash, authored, value));
            } else if (line.startsWith("filename ")) {
                paths.add(Diffs.unquoted(value));
            } else if (line.startsWith("previous ")) {
                paths.add(Diffs.unquoted(value.substring(value.indexOf(' ') + 1)));
            }
        }
    }
}
