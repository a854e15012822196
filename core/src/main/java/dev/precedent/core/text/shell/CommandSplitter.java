package dev.precedent.core.text.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Splits a command line into every command that it would run, those in substitutions and nested shells too. */
public final class CommandSplitter {
    private static final int DEEPEST = 16;

    /** A command that is being read. */
    private static final class Draft {
        final List<String> words = new ArrayList<>();
        final StringBuilder input = new StringBuilder();
        final Set<String> upstream = new HashSet<>();
        final Set<String> substituted = new HashSet<>();
        final List<String> outputs = new ArrayList<>();

        SimpleCommand finished() {
            return new SimpleCommand(Wrappers.removed(words), input.toString(), outputs, upstream, substituted);
        }
    }

    private record HereDocument(Draft reader, String end) {}

    private final String text;
    private final List<Draft> drafts = new ArrayList<>();
    private final Deque<HereDocument> awaited = new ArrayDeque<>();
    private int depth;
    private int at;

    private CommandSplitter(String text, int depth) {
        this.text = text;
        this.depth = depth;
    }

    /** In the order in which they would run. */
    public static List<SimpleCommand> split(String line) {
        return split(line, 0);
    }

    private static List<SimpleCommand> split(String line, int depth) {
        CommandSplitter splitter = new CommandSplitter(line, depth);
        splitter.list('\0');
        List<SimpleCommand> commands = new ArrayList<>();
        for (Draft draft : splitter.drafts) {
            SimpleCommand command = draft.finished();
            commands.add(command);
            String script = scriptOf(command);
            if (!script.isEmpty() && depth < DEEPEST) {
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
        Draft draft = new Draft();
        while (at < text.length() && text.charAt(at) != closer) {
            char c = text.charAt(at);
            if (c == ' ' || c == '\t' || c == '\r' || text.startsWith("\\\n", at)) {
                at += c == '\\' ? 2 : 1;
            } else if (c == '#') {
                at = endOfLine();
            } else if (c == '(' && depth < DEEPEST) {
                draft.upstream.addAll(nested(1, ')'));
            } else if ((c == '<' || c == '>' || text.startsWith("&>", at)) && !text.startsWith("(", at + 1)) {
                redirection(draft, closer);
            } else if (";&|\n()".indexOf(c) >= 0) {
                draft = separator(draft, programs);
            } else {
                String word = word(draft, closer);
                boolean descriptor = word.length() == 1
                        && Character.isDigit(word.charAt(0))
                        && (text.startsWith(">", at) || text.startsWith("<", at));
                draft.words.addAll(descriptor ? List.of() : List.of(word));
            }
        }
        drafts.add(draft);
        programs.add(draft.finished().program());
        return programs;
    }

    private Draft separator(Draft draft, Set<String> programs) {
        char c = text.charAt(at++);
        if (c == '\n') {
            readHereDocuments();
            if (draft.words.isEmpty() && !draft.upstream.isEmpty()) {
                // A pipeline goes on past the end of a line.
                return draft;
            }
        }
        Draft next = new Draft();
        String program = draft.finished().program();
        if (c == '|' && !text.startsWith("|", at)) {
            next.upstream.addAll(draft.upstream);
            next.upstream.add(program);
        }
        at += (c == '|' || c == '&') && (text.startsWith("|", at) || text.startsWith("&", at)) ? 1 : 0;
        drafts.add(draft);
        programs.add(program);
        return next;
    }

    private void redirection(Draft draft, char closer) {
        int start = at;
        do {
            at++;
        } while (at < text.length() && "<>&|".indexOf(text.charAt(at)) >= 0);
        String operator = text.substring(start, at);
        at += operator.equals("<<") && text.startsWith("-", at) ? 1 : 0;
        while (text.startsWith(" ", at)) {
            at++;
        }
        String target = word(draft, closer);
        if (operator.equals("<<")) {
            awaited.add(new HereDocument(draft, target));
        } else if (operator.equals("<<<")) {
            draft.input.append(target).append('\n');
        } else if (operator.contains(">") && !operator.endsWith("&") && !target.startsWith("/dev/")) {
            draft.outputs.add(target);
        }
    }

    private void readHereDocuments() {
        while (!awaited.isEmpty() && at < text.length()) {
            String line = text.substring(at, endOfLine());
            at = Math.min(text.length(), endOfLine() + 1);
            if (line.strip().equals(awaited.element().end())) {
                awaited.remove();
            } else {
                awaited.element().reader().input.append(line).append('\n');
            }
        }
    }

    private String word(Draft draft, char closer) {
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
            if ((process || c == '`' || text.startsWith("$(", at)) && depth < DEEPEST) {
                substitution(draft, word);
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

    private void substitution(Draft draft, StringBuilder word) {
        int arithmeticEnd = text.startsWith("$((", at) ? text.indexOf("))", at) : -1;
        if (arithmeticEnd >= 0) {
            at = arithmeticEnd + 2;
        } else {
            Set<String> programs = text.charAt(at) == '`' ? nested(1, '`') : nested(2, ')');
            draft.upstream.addAll(programs);
            draft.substituted.addAll(programs);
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
