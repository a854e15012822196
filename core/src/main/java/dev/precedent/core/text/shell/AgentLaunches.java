package dev.precedent.core.text.shell;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the coding agents that a command line starts, also inside a terminal multiplexer. */
public final class AgentLaunches {
    private static final Set<String> PROGRAMS = Set.of("claude", "codex", "gemini", "copilot", "opencode", "pi");
    private static final Set<String> MULTIPLEXERS = Set.of("tmux", "screen", "zellij");
    private static final Set<String> MULTIPLEXER_STARTS = Set.of(
            "new",
            "new-session",
            "new-window",
            "neww",
            "split-window",
            "splitw",
            "send-keys",
            "send",
            "respawn-pane",
            "run",
            "-dmS",
            "-dm");

    /** Arguments with which an agent's program starts no session. */
    private static final Set<String> OTHER_USES = Set.of(
            "--version",
            "-v",
            "-V",
            "--help",
            "-h",
            "help",
            "mcp",
            "plugin",
            "login",
            "auth",
            "config",
            "doctor",
            "update",
            "install",
            "features",
            "models");

    private AgentLaunches() {}

    public static Set<String> in(String line) {
        Set<String> agents = new TreeSet<>();
        if (PROGRAMS.stream().anyMatch(program -> line.contains(program + " "))
                || MULTIPLEXERS.stream().anyMatch(line::contains)) {
            for (SimpleCommand command : CommandSplitter.split(line)) {
                Stream.concat(Stream.of(command), inMultiplexer(command))
                        .filter(run -> PROGRAMS.contains(run.program())
                                && run.arguments().stream().limit(2).noneMatch(OTHER_USES::contains)
                                && !recordsHeadlessRun(run))
                        .forEach(run -> agents.add(run.program()));
            }
        }
        return agents;
    }

    /** Such a session says so itself. */
    private static boolean recordsHeadlessRun(SimpleCommand run) {
        return run.program().equals("claude")
                ? run.hasFlag("-p") || run.hasFlag("--print")
                : run.program().equals("codex")
                        && run.operands().stream().limit(3).anyMatch("exec"::equals);
    }

    /** Any operand may be the command, but the value of a flag such as {@code -t codex} is only a name. */
    private static Stream<SimpleCommand> inMultiplexer(SimpleCommand command) {
        List<String> words = command.words();
        if (!MULTIPLEXERS.contains(command.program()) || Collections.disjoint(words, MULTIPLEXER_STARTS)) {
            return Stream.empty();
        }
        return IntStream.range(1, words.size())
                .filter(at -> !words.get(at - 1).matches("-\\w*[tsnScF]|--name"))
                .boxed()
                .flatMap(at -> CommandSplitter.split(words.get(at)).stream());
    }
}
