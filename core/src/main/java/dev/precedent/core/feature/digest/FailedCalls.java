package dev.precedent.core.feature.digest;

import static java.util.Comparator.comparing;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds failed calls, and whether the same action later succeeded. */
final class FailedCalls {
    /** Programs whose failure is a normal answer, as with grep, or is not worth reporting. */
    private static final Set<String> IGNORED_PROGRAMS = Set.of(
            "cd", "echo", "printf", "grep", "rg", "head", "tail", "cat", "sed", "awk", "ls", "find", "test", "[",
            "which", "diff", "wc", "sort", "tee", "true", "export", "set", "source", "sleep", "pwd", "nl", "for",
            "done", "fi");

    private static final Pattern ERROR = Pattern.compile("(?i)error|fail|denied|not found|no such|cannot|fatal|panic");

    /** The last failure of one action, and the step that later succeeded at it. */
    record FailedCall(Step step, @Nullable Step fix) {
        /** The start of the output's line that describes the error. */
        int errorAt() {
            String output = step.output();
            Matcher error = ERROR.matcher(output);
            int at = step.testsFailed().isPresent() ? TestRuns.failureIn(output) : -1;
            at = at >= 0 ? at : error.find() ? error.start() : output.length() - 1;
            return output.lastIndexOf('\n', at) + 1;
        }
    }

    private FailedCalls() {}

    /** Returns unfixed failures first, and the latest first in each group. */
    static List<FailedCall> find(List<Step> steps) {
        SequencedMap<String, FailedCall> byAction = new LinkedHashMap<>();
        for (Step step : steps) {
            List<String> actions = actionKeys(step);
            boolean failed = step.testsFailed().orElse(step.entry().outcome() == Outcome.ERROR);
            if (failed && !actions.isEmpty()) {
                byAction.putFirst(actions.getFirst(), new FailedCall(step, null));
            } else if (step.entry().outcome() == Outcome.OK) {
                for (String action : actions) {
                    byAction.computeIfPresent(
                            action,
                            (same, failure) -> failure.fix() == null ? new FailedCall(failure.step(), step) : failure);
                }
            }
        }
        return byAction.values().stream()
                .sorted(comparing(failure -> failure.fix() != null))
                .toList();
    }

    /** Keys that a retry shares: a test runner, a program with its first operands, a file or a tool. */
    static List<String> actionKeys(Step step) {
        ToolUse tool = step.call().orElse(null);
        if (tool == null || tool.is(ToolKind.READ)) {
            return List.of();
        }
        if (tool.commands().isEmpty() || !step.files().isEmpty()) {
            return step.files().isEmpty() && !tool.is(ToolKind.SHELL) ? List.of(tool.name()) : step.files();
        }
        return step.commands().stream()
                .filter(command -> !IGNORED_PROGRAMS.contains(command.program()))
                .sorted(comparing(command -> !TestRuns.isRunner(command)))
                .map(FailedCalls::actionKey)
                .toList();
    }

    private static String actionKey(SimpleCommand command) {
        if (!TestRuns.isRunner(command)) {
            return command.program() + " "
                    + command.operands().stream().limit(3).toList();
        }
        // Drop the runner's arguments, so that a run of more or fewer tests counts as a retry.
        List<String> words = command.words();
        int length = 1;
        while (!TestRuns.isRunner(command.with(words.subList(0, length)))) {
            length++;
        }
        return String.join(" ", words.subList(0, length));
    }
}
