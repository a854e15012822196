package dev.precedent.core.feature.audit;

import java.util.HashMap;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.ArrayList;
import java.util.Map;
import dev.precedent.core.text.shell.CommandSplitter;
import java.util.List;
import static java.util.Objects.requireNonNullElse;

/**
 * A command with the folder that it ran in, as far as its line shows.
 *
 * @param variables those that the line sets
 */
record LocatedCommand(SimpleCommand command, String folder, Map<String, String> variables) {
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?m)(?:^|[;&(]|export) *+(\\w++)=[\"']?(\\$\\(mktemp[^)]*+\\)[\\w/.-]*+|[^\\s;&\"'()`]++)[\"']? *+(?=[;&]|$)");
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\\\)\\$(?:(\\w++)|\\{(\\w++)})");

    /** Splits a line that starts in the given folder. */
    static List<LocatedCommand> split(String line, String start) {
        Map<String, String> variables = new HashMap<>();
        ASSIGNMENT.matcher(line).results().forEach(assignment -> variables.put(
                assignment.group(1),
                expand(assignment.group(2).replaceFirst("^\\$\\(mktemp[^)]*\\)", "/tmp/mktemp"), variables)));
        List<LocatedCommand> commands = new ArrayList<>();
        String folder = start;
        for (SimpleCommand command : CommandSplitter.split(line)) {
            LocatedCommand located = new LocatedCommand(command, folder, variables);
            commands.add(located);
            if (command.program().matches("cd|pushd")) {
                folder = command.substituted().contains("mktemp")
                        ? "/tmp/mktemp"
                        : command.operands().stream().findFirst().map(located::resolve).orElse(start);
            }
        }
        return commands;
    }

    String resolve(String path) {
        return Folders.resolve(folder, expand(path));
    }

    String expand(String word) {
        return expand(word, variables);
    }

    private static String expand(String word, Map<String, String> variables) {
        return VARIABLE.matcher(word)
                .replaceAll(variable -> Matcher.quoteReplacement(
                        variables.getOrDefault(requireNonNullElse(variable.group(1), variable.group(2)), variable.group())));
    }
}
