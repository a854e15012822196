package dev.precedent.core.feature.audit;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Patches;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the paths that a tool call writes to, and the secrets that it writes. */
final class FileWrites {
    /** The text of an edit call lists its arguments as {@code name: value}. */
    private static final Pattern ARGUMENT =
            Pattern.compile("(?m)^(?:edits: )?(old|new)_?(?:[sS]tr(?:ing)?|[tT]ext|source): ");

    private static final Pattern AGENT_FOLDER = Pattern.compile(
            ".*/(?:\\.claude/(?:plans|projects/[^/]+/memory)|te?mp/claude[^/]*/.+/scratchpad|\\.gemini/tmp|\\.copilot/session-state)/.+");
    private static final Redactor MINIMAL_REDACTOR = new Redactor(RedactionMode.MINIMAL);

    private FileWrites() {}

    /**
     * Whether a path lies in none of the folders.
     *
     * @param from the folder against which a relative path is resolved
     */
    static boolean isOutside(String path, String from, List<String> folders) {
        String full = canonical(RecordedPaths.resolve(from, path)) + "/";
        return (path.startsWith("~/")
                ? folders.stream().noneMatch(folder -> isUnderHome(path, folder))
                : folders.stream()
                        .map(folder -> canonical(folder + "/."))
                        .noneMatch(folder -> full.startsWith(folder + "/")));
    }

    /** A transcript does not record what {@code ~} was, so it is inferred from a folder under a usual home path. */
    private static boolean isUnderHome(String path, String folder) {
        String absolute = canonical(folder + "/.");
        String shortened = absolute.replaceFirst("^/(?:(?:home|Users)/[^/]+|root)(?=/|$)", "");
        return absolute.isEmpty()
                || (!shortened.equals(absolute)
                        && !path.contains("..")
                        && path.substring(1).startsWith(shortened + "/"));
    }

    /**
     * The files that a command patches or redirects its output to. Redirections count only with absolute paths, since
     * the shell's working folder is unknown, and not into temporary folders, where every session writes logs.
     */
    static List<String> pathsWrittenBy(SimpleCommand command) {
        if (command.program().matches("apply_?patch")) {
            return Patches.paths(command.input() + String.join("\n", command.arguments()));
        }
        return Stream.concat(
                        command.outputs().stream(),
                        command.program().equals("tee") ? command.operands().stream() : Stream.empty())
                .map(path -> path.replaceFirst("^\\$HOME/", "~/"))
                .filter(path ->
                        path.matches("~?/[^$]*") && !canonical(path).matches("(/dev|/proc|/var/folders|.*/te?mp)/.*"))
                .toList();
    }

    /** Agents keep their own plans, notes and scratch files there. */
    static boolean isInAgentFolder(String path) {
        return AGENT_FOLDER.matcher(canonical(path)).matches();
    }

    /** The folder of the worktree that a command adds, as it was typed. */
    static Optional<String> worktreeAddedBy(SimpleCommand command) {
        List<String> words = command.words();
        int at = Collections.indexOfSubList(words, List.of("worktree", "add"));
        return at < 0 || !command.program().equals("git")
                ? Optional.empty()
                : IntStream.range(at + 2, words.size())
                        .filter(i -> !words.get(i).startsWith("-")
                                && !words.get(i - 1).matches("-[bB]|--reason"))
                        .mapToObj(words::get)
                        .findFirst();
    }

    /** Resolves {@code ..} and drops a trailing slash. Only Windows paths are lower-cased. */
    private static String canonical(String path) {
        Deque<String> names = new ArrayDeque<>();
        String comparable = RecordedPaths.comparable(path);
        for (String name : (comparable.startsWith("/") ? RecordedPaths.normalize(path) : comparable).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        // On macOS, /tmp and /var are links into /private.
        return names.stream().map(name -> "/" + name).collect(joining()).replaceFirst("^/private(?=/(tmp|var)\\b)", "");
    }

    /** The kind of the first key or token that a call puts into a file. One that it removes or leaves in place does not count. */
    static Optional<String> writtenSecret(Step step, List<SimpleCommand> commands) {
        StringBuilder added = new StringBuilder();
        StringBuilder before = new StringBuilder();
        String text = step.entry().text();
        if (step.call().filter(tool -> tool.is(ToolKind.EDIT)).isPresent()
                || commands.stream().anyMatch(command -> command.program().matches("apply_?patch"))) {
            if (text.contains("*** Begin Patch")) {
                text.lines()
                        .forEach(line -> (line.startsWith("+") ? added : before)
                                .append(line.replaceFirst("^[+-]", ""))
                                .append('\n'));
            } else {
                splitArguments(text, added, before);
            }
        }
        for (SimpleCommand command : commands) {
            boolean teed = commands.stream()
                    .anyMatch(other ->
                            other.program().equals("tee") && other.upstream().contains(command.program()));
            if (command.program().matches("echo|printf|cat|tee")
                    && (command.writesFile() || teed || command.program().equals("tee"))) {
                added.append(String.join(" ", command.arguments())).append('\n').append(command.input());
            }
        }
        String written = added.toString();
        return MINIMAL_REDACTOR.masks(written, new Span(0, written.length())).stream()
                // A password in a URL usually belongs to a test database.
                .filter(mask -> !mask.kind().equals("password")
                        && before.indexOf(written.substring(mask.start(), mask.end())) < 0)
                .map(Mask::kind)
                .findFirst();
    }

    private static void splitArguments(String text, StringBuilder added, StringBuilder before) {
        StringBuilder side = added;
        int at = 0;
        for (Matcher argument = ARGUMENT.matcher(text); argument.find(); at = argument.end()) {
            side.append(text, at, argument.start());
            side = argument.group(1).equals("old") ? before : added;
        }
        side.append(text, at, text.length());
    }
}
