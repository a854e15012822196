package dev.precedent.core.feature.activity;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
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

    public List<String> commandLines() {
        return call().map(ToolUse::commands).orElse(List.of());
    }

    /** Every command that its command lines would run. */
    public List<SimpleCommand> commands() {
        return commandLines().stream()
                .flatMap(line -> CommandSplitter.split(line).stream())
                .toList();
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
        String output = commands.stream().anyMatch(TestRuns::isRunner) ? output() : null;
        if (output == null || output.startsWith("The user refused")) {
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
}
