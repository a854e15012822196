package dev.precedent.core.agent.adapter;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts shell command lines from tool calls. */
public final class ShellCalls {
    private static final Pattern IN_SCRIPT = Pattern.compile(
            "\\b(?:exec_command|bash|shell_command)\\(\\s*+\\{[^{}]{0,300}?\\b(?:cmd|command)[\"']?\\s*+:\\s*+"
                    + "(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|`(?:[^`\\\\$]++|\\\\.|\\$(?!\\{))*+`)");

    private ShellCalls() {}

    /** The command in a shell tool's arguments; empty if there is none, as when the tool only polls. */
    public static String of(Json arguments) {
        Json command = arguments.any("command", "cmd", "CommandLine");
        List<Json> words = command.items();
        if (isScript(words)) {
            return words.getLast().text();
        }
        return command.isArray()
                ? words.stream().map(word -> ShellQuoting.quoted(word.text())).collect(joining(" "))
                : command.text();
    }

    /** Whether an argument vector has the form {@code sh -c SCRIPT}. */
    static boolean isScript(List<Json> words) {
        return words.size() == 3 && (words.get(1).is("-lc") || words.get(1).is("-c"));
    }

    /** Adds to {@code tool} the commands that appear as string literals in a tool-calling script. */
    public static ToolUse inScript(ToolUse tool, String source) {
        ToolUse result = tool;
        for (Matcher literal = IN_SCRIPT.matcher(source); literal.find(); ) {
            result = result.withCommand(PlainText.unescape(source.substring(literal.start(1) + 1, literal.end(1) - 1)));
        }
        return result;
    }
}
