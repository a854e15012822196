package dev.precedent.core.text.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Splits a command line into its commands, including those in substitutions and nested shells. */
public final class CommandSplitter {
    private static final int MAX_DEPTH = 16;

    private static final class Builder {
        final List<String> words = new ArrayList<>();
        final StringBuilder input = new StringBuilder();
        final Set<String> upstream = new HashSet<>();
        final Set<String> substituted = new HashSet<>();
        final List<String> outputs = new ArrayList<>();

        SimpleCommand build() {
            return new SimpleCommand(Wrappers.removed(words), input.toString(), outputs, upstream, substituted);
        }
    }

    private record HereDocument(Builder command, String end) {}

    private final String text;
    private final List<Builder> builders = new ArrayList<>();
    private final Deque<HereDocument> pending = new ArrayDeque<>();
    private int depth;
    private int at;

    private CommandSplitter(String text, int depth) {
        this.text = text;
        this.depth = depth;
    }

    /** Returns the commands in the order in which they would run. */
    public static List<SimpleCommand> split(String line) {
        return split(line, 0);
    }

    private static List<SimpleCommand> split(String line, int depth) {
        CommandSplitter splitter = new CommandSplitter(line, depth);
        splitter.list('\0');
        List<SimpleCommand> commands = new ArrayList<>();
        for (Builder current : splitter.builders) {
            SimpleCommand command = current.build();
            commands.add(command);
            String script = scriptOf(command);
            if (!script.isEmpty() && depth < MAX_DEPTH) {
                commands.addAll(split(script.replace("\\$", "$"), depth + 1));
            }
        }
        commands.removeIf(command -> command.words().isEmpty());
        return commands;
    }

    private static String scriptOf(SimpleCommand command) {
        if (command.program().equals("eval")) {
            return String.join(" ", command.arguments());
        }
        if (command.program().equals("git") && command.words().contains("foreach")) {
            return command.arguments().stream()
                    .dropWhile(word -> !word.equals("foreach"))
                    .skip(1)
                    .dropWhile(word -> word.startsWith("-"))
                    .collect(joining(" "));
        }
        if (command.isShell() && command.hasFlag('c')) {
            return command.arguments().stream()
                    .dropWhile(word -> !word.matches("-\\w*c\\w*"))
                    .skip(1)
                    .findFirst()
                    .orElse("");
        }
        return command.runsItsInput() ? command.input() : "";
    }

    /** Reads commands up to a closing character, and returns their programs. */
    private Set<String> list(char closer) {
        Set<String> programs = new HashSet<>();
        Builder current = new Builder();
        while (at < text.length() && text.charAt(at) != closer) {
            char c = text.charAt(at);
            if (c == ' ' || c == '\t' || c == '\r' || text.startsWith("\\\n", at)) {
                at += c == '\\' ? 2 : 1;
            } else if (c == '#') {
                at = endOfLine();
            } else if (c == '(' && depth < MAX_DEPTH) {
                current.upstream.addAll(nested(1, ')'));
            } else if ((c == '<' || c == '>' || text.startsWith("&>", at)) && !text.startsWith("(", at + 1)) {
                redirection(current, closer);
            } else if (";&|\n()".indexOf(c) >= 0) {
                current = separator(current, programs);
            } else {
                String word = word(current, closer);
                boolean descriptor = word.length() == 1
                        && Character.isDigit(word.charAt(0))
                        && (text.startsWith(">", at) || text.startsWith("<", at));
                if (!descriptor) {
                    current.words.add(word);
                }
            }
        }
        builders.add(current);
        programs.add(current.build().program());
        return programs;
    }

    private Builder separator(Builder current, Set<String> programs) {
        char c = text.charAt(at++);
        if (c == '\n') {
            readHereDocuments();
            if (current.words.isEmpty() && !current.upstream.isEmpty()) {
                // A pipeline continues on the next line.
                return current;
            }
        }
        Builder next = new Builder();
        String program = current.build().program();
        if (c == '|' && !text.startsWith("|", at)) {
            next.upstream.addAll(current.upstream);
            next.upstream.add(program);
        }
        at += (c == '|' || c == '&') && (text.startsWith("|", at) || text.startsWith("&", at)) ? 1 : 0;
        builders.add(current);
        programs.add(program);
        return next;
    }

    private void redirection(Builder current, char closer) {
        int start = at;
        do {
            at++;
        } while (at < text.length() && "<>&|".indexOf(text.charAt(at)) >= 0);
        String operator = text.substring(start, at);
        at += operator.equals("<<") && text.startsWith("-", at) ? 1 : 0;
        while (text.startsWith(" ", at)) {
            at++;
        }
        String target = word(current, closer);
        if (operator.equals("<<")) {
            pending.add(new HereDocument(current, target));
        } else if (operator.equals("<<<")) {
            current.input.append(target).append('\n');
        } else if (operator.contains(">") && !operator.endsWith("&") && !target.startsWith("/dev/")) {
            current.outputs.add(target);
        }
    }

    private void readHereDocuments() {
        while (!pending.isEmpty() && at < text.length()) {
            String line = text.substring(at, endOfLine());
            at = Math.min(text.length(), endOfLine() + 1);
            if (line.strip().equals(pending.element().end())) {
                pending.remove();
            } else {
                pending.element().command().input.append(line).append('\n');
            }
        }
    }

    private String word(Builder current, char closer) {
        StringBuilder word = new StringBuilder();
        if (text.startsWith("~", at) && (at + 1 == text.length() || !Character.isLetterOrDigit(text.charAt(at + 1)))) {
            word.append("$HOME");
            at++;
        }
        boolean quoted = false;
        for (int start = at; at < text.length(); ) {
            char c = text.charAt(at);
            boolean process = !quoted && at == start && (text.startsWith("<(", at) || text.startsWith(">(", at));
            if (!quoted && !process && (c == closer || " \t\r\n;&|<>()".indexOf(c) >= 0)) {
                break;
            }
            if ((process || c == '`' || text.startsWith("$(", at)) && depth < MAX_DEPTH) {
                substitution(current, word);
            } else if (c == '"') {
                quoted = !quoted;
                at++;
            } else if (c == '\'' && !quoted) {
                int end = text.indexOf('\'', at + 1);
                word.append(
                        text.substring(at + 1, end < 0 ? text.length() : end).replace("$", "\\$"));
                at = end < 0 ? text.length() : end + 1;
            } else if (c == '\\' && at + 1 < text.length()) {
                char next = text.charAt(at + 1);
                boolean kept = next == '$' || (quoted && "\"\\`\n".indexOf(next) < 0);
                word.append(kept ? "\\" : "").append(next == '\n' ? "" : next);
                at += 2;
            } else {
                word.append(text.charAt(at++));
            }
        }
        return word.toString();
    }

    private void substitution(Builder current, StringBuilder word) {
        int arithmeticEnd = text.startsWith("$((", at) ? text.indexOf("))", at) : -1;
        if (arithmeticEnd >= 0) {
            at = arithmeticEnd + 2;
        } else {
            Set<String> programs = text.charAt(at) == '`' ? nested(1, '`') : nested(2, ')');
            current.upstream.addAll(programs);
            current.substituted.addAll(programs);
        }
        word.append(SimpleCommand.SUBSTITUTION);
    }

    private Set<String> nested(int opener, char closer) {
        at += opener;
        depth++;
        Set<String> programs = list(closer);
        depth--;
        at = Math.min(text.length(), at + 1);
        return programs;
    }

    private int endOfLine() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }
}
