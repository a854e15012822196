package dev.precedent.core.model;

import dev.precedent.core.text.Unicode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes the tool of a call or a result.
 *
 * @param labels other values of {@code --tool} that match it: its kinds, and the tools that a script called
 * @param targets the files that the call tried to change
 * @param edited the files that it is known to have changed
 * @param commands the command lines that the call gave to a shell
 * @param call for a result, the key of its call; or 0
 * @param viewsFiles whether it is a shell command that only prints or searches files, or the result of one
 */
public record ToolUse(
        String name,
        List<String> labels,
        @Nullable Outcome outcome,
        List<String> targets,
        List<String> edited,
        List<String> commands,
        long call,
        boolean viewsFiles) {
    public static ToolUse of(String name, @Nullable ToolKind kind) {
        return new ToolUse(
                name,
                kind == null ? List.of() : List.of(kind.label()),
                null,
                List.of(),
                List.of(),
                List.of(),
                0,
                false);
    }

    public boolean is(ToolKind kind) {
        return labels.contains(kind.label());
    }

    public ToolUse withLabels(List<String> newLabels) {
        return new ToolUse(name, List.copyOf(newLabels), outcome, targets, edited, commands, call, viewsFiles);
    }

    public ToolUse withTargets(List<String> paths) {
        return new ToolUse(name, labels, outcome, List.copyOf(paths), edited, commands, call, viewsFiles);
    }

    public ToolUse resultOf(long callKey) {
        return new ToolUse(name, labels, outcome, targets, edited, commands, callKey, viewsFiles);
    }

    public ToolUse viewingFiles(boolean value) {
        return new ToolUse(name, labels, outcome, targets, edited, commands, call, value);
    }

    /** Adds a command line, unless it is blank or already present. */
    public ToolUse withCommand(String command) {
        String line = Unicode.wellFormed(command.strip());
        if (line.isEmpty() || commands.contains(line)) {
            return this;
        }
        return new ToolUse(
                name,
                labels,
                outcome,
                targets,
                edited,
                Stream.concat(commands.stream(), Stream.of(line)).toList(),
                call,
                viewsFiles);
    }

    /** Adds the outcome. Files that the transcript reports as changed remain so even if the call later fails. */
    public ToolUse withOutcome(@Nullable Outcome newOutcome, List<String> changed) {
        Set<String> all = new LinkedHashSet<>(edited);
        all.addAll(changed);
        if (newOutcome == Outcome.OK && all.isEmpty()) {
            all.addAll(targets);
        }
        return new ToolUse(
                name,
                labels,
                newOutcome == null ? outcome : newOutcome,
                targets,
                List.copyOf(all),
                commands,
                call,
                viewsFiles);
    }
}
