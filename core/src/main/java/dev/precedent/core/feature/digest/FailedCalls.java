package dev.precedent.core.feature.digest;

import static java.util.Comparator.comparing;

import dev.precedent.core.feature.activity.Actions;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds failed calls, and whether the same action later succeeded. */
public final class FailedCalls {

    private static final Pattern ERROR = Pattern.compile("(?i)error|fail|denied|not found|no such|cannot|fatal|panic");

    /** The last failure of one action, and the step that later succeeded at it. */
    public record FailedCall(Step step, @Nullable Step fix) {
        /** The start of the output's line that describes the error. */
        int errorAt() {
            String output = step.output();
            Matcher error = ERROR.matcher(output);
            int at = step.testsFailed().isPresent() ? TestRuns.failureIn(output) : -1;
            if (at < 0) {
                at = error.find() ? error.start() : output.length() - 1;
            }
            return output.lastIndexOf('\n', at) + 1;
        }
    }

    private FailedCalls() {}

    /** Returns unfixed failures first, and the latest first in each group. A call that was refused is no failure. */
    public static List<FailedCall> find(List<Step> steps) {
        SequencedMap<String, FailedCall> byAction = new LinkedHashMap<>();
        for (Step step : steps) {
            if (step.failed() && !foundNoMatch(step)) {
                Actions.main(step).ifPresent(action -> byAction.putFirst(action, new FailedCall(step, null)));
            } else if (step.succeeded()) {
                for (String action : Actions.of(step)) {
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

    /** Whether the exit status is only that of a closing grep. */
    private static boolean foundNoMatch(Step step) {
        List<SimpleCommand> commands = step.commands();
        return !commands.isEmpty()
                && commands.getLast().program().matches("e?grep|rg|findstr")
                && Objects.equals(step.exitCode(), 1)
                && !step.testsFailed().orElse(false)
                && !ERROR.matcher(step.output().replace("Error: (none)", "")).find();
    }
}
