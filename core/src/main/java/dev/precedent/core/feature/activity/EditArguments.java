package dev.precedent.core.feature.activity;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the edits of an editing tool's call, from the text in which its arguments are listed as {@code name: value}. */
public final class EditArguments {

    private static final Pattern REPLACEMENT_ARGUMENT = Pattern.compile(
            "(?m)^(?:(?:edits?|replacements|ReplacementChunks): )?(?:(old|new)(?:_?(?:[sS]tr(?:ing)?|[tT]ext|source))?|(Target|Replacement)Content"
                    + "|replace_?[aA]ll|insert_line|expected_replacements|filePath|AllowMultiple|(?:Start|End)Line|TargetLintErrorIds): ");

    private static final Pattern CONTENT_ARGUMENT = Pattern.compile(
            "(?m)^(?:contents?|file_text|insert_text|code|code_edit|changes|CodeContent|streamingContent): ");

    /** The blocks of Aider, Cline and Roo, which differ in their rules. */
    private static final Pattern SEARCH_BLOCK = Pattern.compile(
            "(?ms)[<-]{3,} SEARCH>?\\R(?::\\w+_line:[^\\n]*\\n)*(?:-{7}\\R)?(.*?)^={3,}\\R(.*?)^[>+]{3,} REPLACE");

    /** Tools of MCP servers and plug-ins, whose kind is unknown. Their text starts with the path. */
    private static final Pattern FILE_TOOL = Pattern.compile("(?i).*(?:write|edit|create)_?file");

    /** Cline puts search blocks in the content argument. A marker this near to its start is such a block. */
    private static final int MARKER_DISTANCE = 20;

    private EditArguments() {}

    /** Includes what was refused or failed. Empty for a call of any other tool. */
    public static List<Edit> of(Step step) {
        ToolUse tool = step.call().orElse(null);
        if (tool == null
                || !(tool.is(ToolKind.EDIT) || FILE_TOOL.matcher(tool.name()).matches())) {
            return List.of();
        }
        String text = step.entry().text();
        List<String> paths = step.files().isEmpty() ? text.lines().limit(1).toList() : step.files();
        return paths.isEmpty() ? List.of() : parse(text, paths);
    }

    private static List<Edit> parse(String text, List<String> paths) {
        // A file's content may look like any of these, so the first marker decides.
        int patch = text.indexOf("*** Begin Patch");
        Matcher content = CONTENT_ARGUMENT.matcher(text);
        Matcher replacement = REPLACEMENT_ARGUMENT.matcher(text);
        int contentAt = content.find() ? content.start() : text.length();
        int replacementAt = replacement.find() ? replacement.start() : text.length();
        if (paths.stream().anyMatch(path -> text.startsWith(path + ": "))) {
            return reportedChanges(text, paths);
        }
        if (patch >= 0 && patch < Math.min(contentAt, replacementAt)) {
            return Diffs.edits("", text.substring(patch));
        }
        List<Edit> blocks = SEARCH_BLOCK
                .matcher(text)
                .results()
                .map(block -> new Edit(paths.getFirst(), Edit.Kind.LINES, block.group(1), block.group(2)))
                .toList();
        if (!blocks.isEmpty() && text.indexOf(" SEARCH") < Math.min(replacementAt, contentAt + MARKER_DISTANCE)) {
            return blocks;
        }
        if (contentAt < text.length() && text.startsWith("@@", content.end())) {
            return Diffs.edits(paths.getFirst(), text.substring(content.end()));
        }
        if (contentAt < replacementAt) {
            return List.of(Edit.ofFile(paths.getFirst(), text.substring(content.end())));
        }
        return replacementAt < text.length() ? replacements(text, paths.getFirst()) : Diffs.edits("", text);
    }

    /** Arguments are sorted by name, so each new text precedes its old one. An empty one is left out. */
    private static List<Edit> replacements(String text, String path) {
        List<Edit> edits = new ArrayList<>();
        List<MatchResult> found = REPLACEMENT_ARGUMENT.matcher(text).results().toList();
        // A tool names its texts in one way, so a line such as "old: 5" among new_string's is the file's own.
        String naming = found.stream()
                .filter(argument -> argument.group(1) != null)
                .map(EditArguments::naming)
                .findFirst()
                .orElse("");
        List<MatchResult> arguments = found.stream()
                .filter(argument ->
                        argument.group(1) == null || naming(argument).equals(naming))
                .toList();
        for (int index = 0; index < arguments.size(); index++) {
            String after = isNew(arguments.get(index)) ? value(text, arguments, index) : "";
            if (!after.isEmpty() && index + 1 < arguments.size() && isOld(arguments.get(index + 1))) {
                index++;
            }
            String before = isOld(arguments.get(index)) ? value(text, arguments, index) : "";
            if (!before.isEmpty() || !after.isEmpty()) {
                edits.add(new Edit(path, before.isEmpty() ? Edit.Kind.LINES : Edit.Kind.TEXT, before, after));
            }
        }
        return edits;
    }

    private static String naming(MatchResult argument) {
        return argument.group().substring(argument.end(1) - argument.start());
    }

    private static boolean isNew(MatchResult argument) {
        return "new".equals(argument.group(1)) || "Replacement".equals(argument.group(2));
    }

    private static boolean isOld(MatchResult argument) {
        return "old".equals(argument.group(1)) || "Target".equals(argument.group(2));
    }

    private static String value(String text, List<MatchResult> arguments, int index) {
        return text.substring(
                arguments.get(index).end(),
                index + 1 < arguments.size() ? arguments.get(index + 1).start() : text.length());
    }

    /** Reads Codex's report of a patch, which gives each path a {@code content} or a {@code unified_diff}. */
    private static List<Edit> reportedChanges(String text, List<String> paths) {
        List<Edit> edits = new ArrayList<>();
        String anyPath = paths.stream().map(Pattern::quote).collect(joining("|"));
        List<MatchResult> headers = Pattern.compile("(?m)^(" + anyPath + "): ")
                .matcher(text)
                .results()
                .toList();
        for (int index = 0; index < headers.size(); index++) {
            String path = headers.get(index).group(1);
            String change = value(text, headers, index);
            if (change.startsWith("content: ") && change.stripTrailing().endsWith("type: add")) {
                edits.add(Edit.ofFile(path, change.substring("content: ".length(), change.lastIndexOf("type: add"))));
            } else if (!change.startsWith("content: ") && change.contains("@@")) {
                edits.addAll(Diffs.edits(path, change.substring(change.indexOf("@@"))));
            }
        }
        return edits;
    }
}
