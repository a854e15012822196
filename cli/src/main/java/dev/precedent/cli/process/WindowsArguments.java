package dev.precedent.cli.process;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Converts between arguments and a command line, by the rules of Microsoft's C runtime.
 *
 * <p>On Windows the line reaches Java in a variable. As arguments, java.exe would expand its wildcards and lose the
 * letters that the system's code page lacks, and cmd.exe would act on its ampersands.
 */
public final class WindowsArguments {
    /** Set by a program that starts precedent.cmd, to which it then gives no arguments. */
    public static final String VARIABLE = "PRECEDENT_ARGUMENTS";

    /** Set by precedent.cmd to its own arguments, which come first. */
    public static final String TYPED_VARIABLE = "PRECEDENT_TYPED";

    /** Tells precedent.cmd the kind of work, which it cannot safely read from the line. */
    public static final String WORK_VARIABLE = "PRECEDENT_WORK";

    public static final Set<String> VARIABLES = Set.of(VARIABLE, TYPED_VARIABLE, WORK_VARIABLE);

    private WindowsArguments() {}

    public static String join(List<String> arguments) {
        return arguments.stream().map(WindowsArguments::quoted).collect(joining(" "));
    }

    /** Backslashes are doubled where a quote follows them. */
    private static String quoted(String argument) {
        return argument.matches("[^\\s\"]+")
                ? argument
                : '"' + argument.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\\\"") + '"';
    }

    public static List<String> split(String line) {
        List<String> arguments = new ArrayList<>();
        StringBuilder argument = new StringBuilder();
        boolean started = false;
        boolean inQuotes = false;
        int backslashes = 0;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            boolean separates = !inQuotes && (next == ' ' || next == '\t');
            if (separates) {
                if (started) {
                    arguments.add(argument.toString());
                }
                argument.setLength(0);
            } else if (next != '"') {
                argument.append(next);
            } else {
                argument.setLength(argument.length() - (backslashes + 1) / 2);
                if (backslashes % 2 == 1) {
                    argument.append('"');
                } else if (inQuotes && line.startsWith("\"", at + 1)) {
                    argument.append('"');
                    at++;
                } else {
                    inQuotes = !inQuotes;
                }
            }
            started = !separates;
            backslashes = next == '\\' ? backslashes + 1 : 0;
        }
        if (started) {
            arguments.add(argument.toString());
        }
        return arguments;
    }
}
