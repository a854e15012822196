package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.feature.activity.EditArguments;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolUse;
import java.util.List;
import java.util.stream.Stream;

/** Reads what a tool call put into files. */
final class ToolEdits {
    private ToolEdits() {}

    /** Leaves out what was refused or failed. */
    static List<Hunk> of(Step step) {
        ToolUse tool = step.call().orElse(null);
        if (tool == null) {
            return List.of();
        }
        return Stream.concat(
                        ShellEdits.of(step).stream(),
                        EditArguments.of(step).stream()
                                .filter(edit -> wasApplied(edit, tool))
                                .map(Hunk::of))
                .toList();
    }

    /** A script may fail after one of its patches was applied. */
    private static boolean wasApplied(Edit edit, ToolUse tool) {
        String name = RecordedPaths.lastName(edit.path());
        return (tool.outcome() != Outcome.ERROR && tool.edited().isEmpty())
                || tool.edited().stream()
                        .anyMatch(path -> RecordedPaths.lastName(path).equals(name));
    }
}
