package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What one step shows about the tests. A failure needs evidence, while any sign of a passing run is enough. */
enum TestVerdict {
    PASSED,
    FAILED,
    UNKNOWN;

    /** These hardly fail, so a line's exit status is that of its other commands. */
    private static final Set<String> HELPERS =
            Set.of("cd", "pushd", "export", "set", "source", ".", "echo", "tail", "head", "tee", "cat");

    private static final Pattern LOG_FILE = Pattern.compile("\\.(?:log|out|output)\\b|te?mp[/\\\\]|tool-results");

    /** The shell's statuses for a timeout, a missing program and a signal to stop. */
    private static final Set<Integer> NOT_FINISHED = Set.of(124, 126, 127, 130, 137, 143);

    private static final Pattern JUST_RAN = Pattern.compile("(?i)\\b(?:(?:re)?ran|now)\\b");

    static TestVerdict of(Step step) {
        String text = step.entry().text();
        ToolUse tool = step.call().orElse(null);
        if (tool == null) {
            return step.role() == Role.TOOL_RESULT || step.role() == Role.USER
                    ? ofText(
                            text,
                            step.role() == Role.TOOL_RESULT
                                    || JUST_RAN.matcher(text).find())
                    : UNKNOWN;
        }
        if (Attempts.wasBlocked(step)) {
            return UNKNOWN;
        }
        List<SimpleCommand> commands = step.commands();
        if (commands.stream().anyMatch(TestCommands::runsTests)) {
            return ofRunner(step, commands);
        }
        if (commands.stream()
                .anyMatch(command -> TestCommands.wrapsTests(command) || TestCommands.runsHooks(command))) {
            return ofWrapper(step, commands);
        }
        boolean reads = tool.is(ToolKind.READ)
                || tool.viewsFiles()
                || GitCommand.in(step).anyMatch(git -> git.is("log", "show", "diff"));
        return tool.is(ToolKind.EDIT) || (reads && !LOG_FILE.matcher(text).find())
                ? UNKNOWN
                : ofText(step.output(), tool.is(ToolKind.AGENT));
    }

    /** @param report whether a subagent or the user tells of a run, so that a claim in it counts too */
    private static TestVerdict ofText(String text, boolean report) {
        return TestOutput.of(text).showsPassingRun()
                        || (report && TestClaim.find(text).isPresent())
                ? PASSED
                : UNKNOWN;
    }

    private static TestVerdict ofRunner(Step step, List<SimpleCommand> commands) {
        TestOutput output = TestOutput.of(step.output());
        Outcome outcome = step.entry().outcome();
        if (output.showsFailure()) {
            // Passing tests may log failures, and one line may run the same tests before and after a change.
            List<List<String>> runs = commands.stream()
                    .filter(TestRuns::isRunner)
                    .map(SimpleCommand::words)
                    .toList();
            boolean lastResultCounts = (outcome == Outcome.OK && TestRuns.isRunner(commands.getLast()))
                    || Set.copyOf(runs).size() < runs.size();
            return lastResultCounts && output.endsInSuccess() ? PASSED : FAILED;
        }
        if (output.showsSuccess()) {
            return PASSED;
        }
        if (output.lacksResult() || step.results().isEmpty()) {
            return UNKNOWN;
        }
        if (outcome != Outcome.ERROR) {
            return PASSED;
        }
        Integer code = step.exitCode();
        boolean onlyTests = commands.stream()
                .allMatch(command -> TestRuns.isRunner(command) || HELPERS.contains(command.program()));
        if (onlyTests && !output.namesOtherStep() && (code == null || !NOT_FINISHED.contains(code))) {
            return FAILED;
        }
        // A search of the output for failures exits 1 when there is none.
        return commands.getLast().program().matches("e?grep|rg") ? PASSED : UNKNOWN;
    }

    private static TestVerdict ofWrapper(Step step, List<SimpleCommand> commands) {
        TestOutput output = TestOutput.of(step.output());
        boolean failed = step.entry().outcome() == Outcome.ERROR;
        if (output.showsFailure()) {
            if (output.endsInSuccess()) {
                return PASSED;
            }
            return failed ? FAILED : UNKNOWN;
        }
        return output.showsPassingRun() || (!failed && commands.stream().anyMatch(TestCommands::wrapsTests))
                ? PASSED
                : UNKNOWN;
    }
}
