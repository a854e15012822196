package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the replies of one session against the test runs before them. */
final class ClaimCheck {
    /** A claim that the tests pass, and the failed run that came before it. */
    record Contradiction(TestClaim claim, Step run) {}

    private final History history;
    private final Session session;
    private final List<Step> steps;
    private final IdentityHashMap<Step, TestVerdict> verdicts = new IdentityHashMap<>();

    ClaimCheck(History history, Session session, List<Step> steps) {
        this.history = history;
        this.session = session;
        this.steps = steps;
    }

    /** Checks the reply at an index of the steps. Earlier steps count even if they are copies or are filtered out. */
    Optional<Contradiction> check(int index) throws IOException {
        Step reply = steps.get(index);
        TestClaim claim = TestClaim.find(reply.entry().text()).orElse(null);
        if (claim == null) {
            return Optional.empty();
        }
        List<Step> earlier = steps.subList(0, index).stream()
                .filter(step -> !history.isAbandoned(step.entry()))
                .toList();
        Step run = openFailure(earlier);
        if (run == null
                || !claim.covers(describe(run))
                || countsOtherRun(claim, run, earlier)
                || passedElsewhere(run, reply)) {
            return Optional.empty();
        }
        return Optional.of(new Contradiction(claim, run));
    }

    /** The last failed run, unless the tests have passed since or a reply has explained it. */
    private @Nullable Step openFailure(List<Step> earlier) {
        boolean stashed = false;
        boolean hooksPassed = false;
        for (Step step : earlier.reversed()) {
            if (step.role() == Role.ASSISTANT
                    && TestClaim.explainsFailure(step.entry().text())) {
                return null;
            }
            // A run between a stash and its return tests the code without the session's changes.
            List<GitCommand> stashes =
                    GitCommand.in(step).filter(git -> git.is("stash")).toList();
            stashed |= stashes.stream().anyMatch(GitCommand::restoresStash);
            TestVerdict verdict = verdicts.computeIfAbsent(step, TestVerdict::of);
            boolean hooks = step.commands().stream().anyMatch(TestCommands::runsHooks);
            if (verdict == TestVerdict.PASSED) {
                return null;
            }
            if (verdict == TestVerdict.FAILED && !stashed) {
                return hooks && hooksPassed ? null : step;
            }
            stashed &= stashes.stream().allMatch(GitCommand::restoresStash);
            hooksPassed |= hooks && step.entry().outcome() == Outcome.OK;
        }
        return null;
    }

    private static String describe(Step run) {
        return run.commandLines() + " " + TestOutput.of(run.output()).failures();
    }

    /** Whether the claim's number of tests is that of a different command, which passed. */
    private static boolean countsOtherRun(TestClaim claim, Step failed, List<Step> earlier) {
        Pattern count = Pattern.compile(
                "(?i)\\b%1$s (?:tests?|pass|examples)|(?:run:|passed:|pass) +%1$s\\b".formatted(claim.count()));
        return !claim.count().isEmpty()
                && earlier.stream()
                        .anyMatch(step -> count.matcher(step.output()).find()
                                && !runners(step).equals(runners(failed))
                                && TestVerdict.of(step) == TestVerdict.PASSED);
    }

    private static List<List<String>> runners(Step step) {
        return step.commands().stream()
                .filter(TestRuns::isRunner)
                .map(SimpleCommand::operands)
                .toList();
    }

    /** Looks between the run and the reply in subagents, and in injected text such as a hook's output. */
    private boolean passedElsewhere(Step run, Step reply) throws IOException {
        long from = run.entry().metadata().clock();
        long to = reply.entry().metadata().clock();
        for (Checkpoint source : session.transcripts()) {
            for (EntryRow row : history.entries().rowsOf(source.key())) {
                if (row.role() == Role.SYSTEM
                        && row.clock() > from
                        && row.clock() <= to
                        && TestOutput.of(history.entries().load(row).text()).showsPassingRun()) {
                    return true;
                }
            }
        }
        StepReader reader = new StepReader(history, row -> true);
        for (Session other : history.sessions().all()) {
            if (other.kind() == SessionKind.SUBAGENT
                    && history.sessions().ancestors(other).contains(session)) {
                for (Step step : reader.readAll(other)) {
                    long at = step.entry().metadata().clock();
                    if (at > from
                            && at <= to
                            && step.call().isPresent()
                            && TestVerdict.of(step) == TestVerdict.PASSED) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
