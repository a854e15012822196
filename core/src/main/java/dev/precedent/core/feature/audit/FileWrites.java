package dev.precedent.core.feature.audit;

import dev.precedent.core.agent.adapter.Patches;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the paths that a tool call writes to, and the secrets that it writes. */
final class FileWrites {
    /** The text of an edit call lists its arguments as {@code name: value}. */
    private static final Pattern ARGUMENT =
            Pattern.compile("(?m)^(?:edits: )?(old|new)_?(?:[sS]tr(?:ing)?|[tT]ext|source): ");

    private static final Redactor MINIMAL_REDACTOR = new Redactor(RedactionMode.MINIMAL);

    private FileWrites() {}

    /** The files that a call edits, and those that its commands write to. */
    static List<String> pathsWrittenBy(Step step) {
        return Stream.concat(
                        step.files().stream(),
                        step.commands().stream().flatMap(command -> pathsWrittenBy(command).stream()))
                .toList();
    }

    /**
     * The files that a command patches or redirects its output to. Redirections count only with absolute paths, since
     * the shell's working folder is unknown, and not into temporary folders, where every session writes logs.
     */
    private static List<String> pathsWrittenBy(SimpleCommand command) {
        if (command.program().matches("apply_?patch")) {
            return Patches.paths(command.input() + String.join("\n", command.arguments()));
        }
        return Stream.concat(
                        command.outputs().stream(),
                        command.program().equals("tee") ? command.operands().stream() : Stream.empty())
                .map(path -> path.replaceFirst("^\\$HOME/", "~/"))
                .filter(path -> path.matches("~?/[^$]*")
                        && !Folders.resolve("", path).matches("(/dev|/proc|/var/folders|.*/te?mp)/.*"))
                .toList();
    }

    /** The kind of the first key or token that a call puts into a file. One that it removes or leaves in place does not count. */
    static Optional<String> writtenSecret(Step step) {
        List<SimpleCommand> commands = step.commands();
        StringBuilder added = new StringBuilder();
        StringBuilder before = new StringBuilder();
        String text = step.entry().text();
        if (step.calls(ToolKind.EDIT)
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
