package dev.precedent.core.feature.activity;

import dev.precedent.core.agent.adapter.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads unified diffs, and the patches of {@code apply_patch}. */
public final class Diffs {
    private static final Pattern PATCH_HEADER =
            Pattern.compile("\\*\\*\\* (Add File|Update File|Delete File|Move to): (.+)");

    private final List<Edit> edits = new ArrayList<>();
    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();
    private String path;
    private Edit.Kind kind = Edit.Kind.LINES;

    private Diffs(String path) {
        this.path = path;
    }

    /** The path is the file of the edits that precede any header; empty to skip those. */
    public static List<Edit> edits(String path, String patch) {
        Diffs diffs = new Diffs(path);
        List<String> lines = patch.lines().toList();
        char side = ' ';
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher header = PATCH_HEADER.matcher(line);
            if (header.matches()) {
                diffs.start(
                        header.group(2).strip(), header.group(1).equals("Add File") ? Edit.Kind.FILE : Edit.Kind.LINES);
            } else if (line.startsWith("--- ")
                    && index + 1 < lines.size()
                    && lines.get(index + 1).startsWith("+++ ")) {
                diffs.start(pathInHeader(lines.get(++index)), Edit.Kind.LINES);
            } else if (line.startsWith("*** End Patch") || line.startsWith("diff --git ")) {
                diffs.start("", Edit.Kind.LINES);
            } else if (line.startsWith("@@")) {
                diffs.start(diffs.path, diffs.kind);
            } else if (!line.isEmpty() && !line.startsWith("\\ ") && !line.startsWith("*** ")) {
                // A line without a sign continues the last, which had an escaped line break in a script.
                boolean signed = "+- ".indexOf(line.charAt(0)) >= 0;
                side = signed ? line.charAt(0) : side;
                diffs.add(side, line.substring(signed ? 1 : 0));
            }
        }
        diffs.start("", Edit.Kind.LINES);
        return diffs.edits;
    }

    private void add(char side, String line) {
        if (side != '+') {
            before.append(line).append('\n');
        }
        if (side != '-') {
            after.append(line).append('\n');
        }
    }

    private void start(String nextPath, Edit.Kind nextKind) {
        if (!path.isEmpty() && before.length() + after.length() > 0) {
            edits.add(new Edit(path, kind, before.toString(), after.toString()));
        }
        before.setLength(0);
        after.setLength(0);
        path = nextPath;
        kind = nextKind;
    }

    /** The path in a line such as {@code +++ b/src/main.c}. */
    public static String pathInHeader(String line) {
        return unquoted(line.substring(4).split("\t", -1)[0]).replaceFirst("^[ab]/", "");
    }

    /** Git puts a path in quotes if it has a quote, a backslash or a control character. */
    public static String unquoted(String path) {
        return path.matches("\".*\"") ? PlainText.unescape(path.substring(1, path.length() - 1)) : path;
    }
}
