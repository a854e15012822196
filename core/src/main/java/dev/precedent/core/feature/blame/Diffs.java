package dev.precedent.core.feature.blame;

import dev.precedent.core.agent.adapter.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads unified diffs, and the patches of {@code apply_patch}. */
final class Diffs {
    private static final Pattern PATCH_HEADER =
            Pattern.compile("\\*\\*\\* (Add File|Update File|Delete File|Move to): (.+)");

    private final List<Hunk> hunks = new ArrayList<>();
    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();
    private String path;
    private Hunk.Kind kind = Hunk.Kind.LINES;

    private Diffs(String path) {
        this.path = path;
    }

    /** @param path the file of the hunks that precede any header; empty to skip those */
    static List<Hunk> hunks(String path, String patch) {
        Diffs diffs = new Diffs(path);
        List<String> lines = patch.lines().toList();
        char side = ' ';
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher header = PATCH_HEADER.matcher(line);
            if (header.matches()) {
                diffs.start(
                        header.group(2).strip(), header.group(1).equals("Add File") ? Hunk.Kind.FILE : Hunk.Kind.LINES);
            } else if (line.startsWith("--- ")
                    && index + 1 < lines.size()
                    && lines.get(index + 1).startsWith("+++ ")) {
                diffs.start(pathInHeader(lines.get(++index)), Hunk.Kind.LINES);
            } else if (line.startsWith("*** End Patch") || line.startsWith("diff --git ")) {
                diffs.start("", Hunk.Kind.LINES);
            } else if (line.startsWith("@@")) {
                diffs.start(diffs.path, diffs.kind);
            } else if (!line.isEmpty() && !line.startsWith("\\ ") && !line.startsWith("*** ")) {
                // A line without a sign continues the last, which had an escaped line break in a script.
                boolean signed = "+- ".indexOf(line.charAt(0)) >= 0;
                side = signed ? line.charAt(0) : side;
                diffs.add(side, line.substring(signed ? 1 : 0));
            }
        }
        diffs.start("", Hunk.Kind.LINES);
        return diffs.hunks;
    }

    private void add(char side, String line) {
        if (side != '+') {
            before.append(line).append('\n');
        }
        if (side != '-') {
            after.append(line).append('\n');
        }
    }

    private void start(String nextPath, Hunk.Kind nextKind) {
        if (!path.isEmpty() && before.length() + after.length() > 0) {
            hunks.add(new Hunk(path, kind, before.toString(), after.toString()));
        }
        before.setLength(0);
        after.setLength(0);
        path = nextPath;
        kind = nextKind;
    }

    /** The path in a line such as {@code +++ b/src/main.c}. */
    static String pathInHeader(String line) {
        return unquoted(line.substring(4).split("\t", -1)[0]).replaceFirst("^[ab]/", "");
    }

    /** Git puts a path in quotes if it has a quote, a backslash or a control character. */
    static String unquoted(String path) {
        return path.matches("\".*\"") ? PlainText.unescape(path.substring(1, path.length() - 1)) : path;
    }
}
