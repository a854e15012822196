package dev.precedent.core.feature.audit;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.text.shell.CommandSplitter;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command with the folder that it ran in, as far as its line shows.
 *
 * @param variables those that the line sets
 */
record LocatedCommand(SimpleCommand command, String folder, Map<String, String> variables) {
    /** Stands for whatever {@code mktemp} returned. */
    private static final String TEMPORARY_FOLDER = "/tmp/mktemp";

    /** Variables that refer to themselves could otherwise double in length with each assignment. */
    private static final int MAX_VALUE_LENGTH = 4096;

    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?m)(?:^|[;&(]|export) *+(\\w++)=[\"']?(\\$\\(mktemp[^)]*+\\)[\\w/.-]*+|[^\\s;&\"'()`]++)[\"']? *+(?=[;&]|$)");
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\\\)\\$(?:(\\w++)|\\{(\\w++)})");

    /** Splits a line that starts in the given folder. */
    static List<LocatedCommand> split(String line, String start) {
        Map<String, String> variables = variablesOf(line);
        List<LocatedCommand> commands = new ArrayList<>();
        String folder = start;
        for (SimpleCommand command : CommandSplitter.split(line)) {
            LocatedCommand located = new LocatedCommand(command, folder, variables);
            commands.add(located);
            if (command.program().matches("cd|pushd")) {
                folder = command.substituted().contains("mktemp")
                        ? TEMPORARY_FOLDER
                        : command.operands().stream()
                                .findFirst()
                                .map(located::resolve)
                                .orElse(start);
            }
        }
        return commands;
    }

    private static Map<String, String> variablesOf(String line) {
        Map<String, String> variables = new HashMap<>();
        for (Matcher assignment = ASSIGNMENT.matcher(line); assignment.find(); ) {
            String value =
                    expand(assignment.group(2).replaceFirst("^\\$\\(mktemp[^)]*\\)", TEMPORARY_FOLDER), variables);
            if (value.length() <= MAX_VALUE_LENGTH) {
                variables.put(assignment.group(1), value);
            }
        }
        return variables;
    }

    String resolve(String path) {
        return Folders.resolve(folder, expand(path));
    }

    String expand(String word) {
        return expand(word, variables);
    }

    private static String expand(String word, Map<String, String> variables) {
        return VARIABLE.matcher(word)
                .replaceAll(variable -> Matcher.quoteReplacement(variables.getOrDefault(
                        requireNonNullElse(variable.group(1), variable.group(2)), variable.group())));
    }
}
