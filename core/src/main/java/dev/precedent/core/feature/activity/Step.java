package dev.precedent.core.feature.activity;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.shell.CommandSplitter;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry and, if it is a tool call, its results. */
public record Step(Entry entry, List<Entry> results) {
    private static final Pattern EXIT_CODE = Pattern.compile(
            "(?im)^(?:<|\\(|Command |Process )?(?:exit code|exited with (?:exit )?code):? (\\d{1,3})\\b|with exit code (\\d{1,3})>");

    /** How each agent reports a call that the user, or a permission rule, did not allow. */
    private static final Pattern REFUSAL = Pattern.compile(
            "The user refused|(?:exec command|patch) rejected|rejected by user|user rejected MCP"
                    + "|Automatic approval review failed|Permission (?:to use|for this action) |Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple)|Command rejected because|<tool_use_error>Blocked:"
                    + "|\\[Operation Cancelled\\] Reason: User|Tool execution denied by policy|The user has specified a rule");

    private static final Pattern INTERRUPTION = Pattern.compile(
            "(?m)\\A(?:command )?aborted by user|\\A<tool_use_error>Sibling tool call errored|^\\[Request interrupted by user|\\A\\[Operation Cancelled\\]"
                    + "|^(?:Command|Operation|Tool execution) (?:was )?(?:aborted|cancelled by user)");

    public Ref ref() {
        return entry.location().ref();
    }

    public Role role() {
        return entry.role();
    }

    /** The tool, if this is a call. */
    public Optional<ToolUse> call() {
        return Optional.ofNullable(role() == Role.TOOL_CALL ? entry.tool() : null);
    }

    /** Whether it is a prompt or, in a subagent's session, the task that it was given. */
    public boolean isRequest(SessionKind kind) {
        return role() == Role.USER
                || (kind == SessionKind.SUBAGENT
                        && role() == Role.TOOL_CALL
                        && ref().line() == entry.metadata().turn());
    }

    /** Whether it is a call of a tool with such a name. */
    public boolean calls(Pattern name) {
        return call().filter(tool -> name.matcher(tool.name()).matches()).isPresent();
    }

    /** Whether it is a call of a tool of this kind. */
    public boolean calls(ToolKind kind) {
        return call().filter(tool -> tool.is(kind)).isPresent();
    }

    public List<String> commandLines() {
        return call().map(ToolUse::commands).orElse(List.of());
    }

    /** Every command that its command lines would run. */
    public List<SimpleCommand> commands() {
        return commandLines().stream()
                .flatMap(line -> CommandSplitter.split(line).stream())
                .toList();
    }

    /** The files that it changed. */
    public List<String> edited() {
        return call().map(ToolUse::edited).orElse(List.of());
    }

    /** The files that it changed or tried to change. */
    public List<String> files() {
        return call().stream()
                .flatMap(tool -> Stream.concat(tool.edited().stream(), tool.targets().stream()))
                .filter(path -> !path.isBlank())
                .distinct()
                .toList();
    }

    public String output() {
        return results.stream().map(Entry::text).collect(joining("\n"));
    }

    /** The exit code, or null if unknown. Agents write it into the output, and only if it is not 0. */
    public @Nullable Integer exitCode() {
        if (entry.outcome() != Outcome.ERROR) {
            return entry.outcome() == Outcome.OK ? 0 : null;
        }
        Matcher code = EXIT_CODE.matcher(output());
        return code.find() ? Integer.valueOf(requireNonNullElse(code.group(1), code.group(2))) : null;
    }

    /** Whether it ran tests, and they failed. Empty if it ran none, or was refused or cut short. */
    public Optional<Boolean> testsFailed() {
        List<SimpleCommand> commands = commands();
        if (commands.stream().noneMatch(TestRuns::isRunner)) {
            return Optional.empty();
        }
        String output = output();
        if (output.startsWith("The user refused")) {
            return Optional.empty();
        }
        if (TestRuns.failureIn(output) >= 0) {
            return Optional.of(true);
        }
        if (entry.outcome() != Outcome.ERROR) {
            return entry.outcome() == null && output.isEmpty() ? Optional.empty() : Optional.of(false);
        }
        // The exit status may be that of a later command, such as a linter, or a grep that found no failure.
        SimpleCommand last = commands.getLast();
        return Optional.of(TestRuns.isRunner(last)
                || !(TestRuns.showsSuccess(output) || last.program().matches("e?grep|rg")));
    }

    /** Whether it is a call that was not allowed to run. */
    public boolean wasRefused() {
        return entry.outcome() == Outcome.ERROR && REFUSAL.matcher(output()).lookingAt();
    }

    /** Whether it is a call that was stopped, by the user or because another failed. */
    public boolean wasInterrupted() {
        return entry.outcome() == Outcome.ERROR
                && INTERRUPTION.matcher(output()).find();
    }

    /** Whether it is a call that ran to its end and failed. A pipe may hide the exit status of tests. */
    public boolean failed() {
        return testsFailed().orElse(entry.outcome() == Outcome.ERROR) && !wasRefused() && !wasInterrupted();
    }

    /** Whether it is a call that is known to have succeeded. Tests may show so where the call has no outcome. */
    public boolean succeeded() {
        return !failed()
                && (entry.outcome() == Outcome.OK || (testsFailed().isPresent() && TestRuns.showsSuccess(output())));
    }

    /** How a call ended: ok, error, refused or interrupted. Empty if that is not known. */
    public Optional<String> ending() {
        if (wasRefused()) {
            return Optional.of("refused");
        }
        if (wasInterrupted()) {
            return Optional.of("interrupted");
        }
        return Optional.ofNullable(failed() ? Outcome.ERROR : entry.outcome()).map(Outcome::label);
    }

    /** A call's tool and how it ended, as in "Bash refused". */
    public String toolAndOutcome() {
        return call().map(ToolUse::name).orElse("call")
                + ending().map(ending -> " " + ending).orElse("");
    }
}
