package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.model.Platform;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The launcher with its arguments, in the forms that an agent can run. */
record LauncherCommand(Platform platform, List<String> words) {
    LauncherCommand with(List<String> more) {
        return new LauncherCommand(
                platform, Stream.concat(words.stream(), more.stream()).toList());
    }

    /** For an agent that starts it without a shell. Without {@code call}, cmd.exe would drop the first and last quotes. */
    List<String> program() {
        return platform == Platform.WINDOWS
                ? Stream.concat(Stream.of("cmd.exe", "/d", "/c", "call"), words.stream())
                        .toList()
                : words;
    }

    /**
     * A line for PowerShell on Windows, and for a POSIX shell elsewhere.
     *
     * @param silence what is printed if the launcher is gone, since some agents take a failed hook for a refusal
     */
    String hookLine(Map<String, String> environment, String silence) {
        String line =
                platform == Platform.WINDOWS ? powerShellLine(environment, silence) : posixLine(environment, silence);
        return line + " # " + WholeFile.MARKER;
    }

    private String posixLine(Map<String, String> environment, String silence) {
        return "%s%s 2>/dev/null || %s"
                .formatted(
                        environment.entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + quoted(variable.getValue()) + " ")
                                .collect(joining()),
                        words.stream().map(LauncherCommand::quoted).collect(joining(" ")),
                        silence.isEmpty() ? "true" : "echo " + quoted(silence));
    }

    /** Gemini CLI expands {@code $NAME} in its settings even between quotes, so the quotes end after each dollar sign. */
    private static String quoted(String word) {
        return ShellQuoting.quoted(word).replace("$", "$''");
    }

    private String powerShellLine(Map<String, String> environment, String silence) {
        return "%stry { & %s } catch { %s }; exit 0"
                .formatted(
                        environment.entrySet().stream()
                                .map(variable -> "Set-Item Env:%s %s; "
                                        .formatted(variable.getKey(), ShellQuoting.forPowerShell(variable.getValue())))
                                .collect(joining()),
                        words.stream().map(ShellQuoting::forPowerShell).collect(joining(" ")),
                        silence.isEmpty() ? "" : ShellQuoting.forPowerShell(silence));
    }
}
