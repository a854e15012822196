package dev.precedent.cli.manage;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.process.Launcher;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.SessionLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Hands a prepared wake to a process that outlives this one: a detached one, or one in tmux. */
public record Background(Context context) {
    private static final Duration START_WAIT = Duration.ofSeconds(90);
    private static final Duration POLL = Duration.ofMillis(20);

    private static final String OUTPUT = ".out";

    /** The variables that tmux sets for its terminal. */
    private static final List<String> TERMINAL = List.of("TERM", "TMUX", "TMUX_PANE");

    /**
     * An agent that runs in the background.
     *
     * @param tmux the session to attach to, if it is interactive
     * @param output the file that takes what it prints or, in tmux, its last screen if it fails
     */
    public record Started(
            String session, long pid, @Nullable String tmux, String output) {}

    /** It goes through a private file, since a running tmux has another environment, and arguments are public. */
    record Handover(PreparedWake wake, Map<String, String> environment, String folder) {}

    static String tmuxName(String wake) {
        return "precedent-" + wake.substring(0, 8);
    }

    /** Throws if this kind of run cannot be started. */
    public void requirePossible(boolean headless) {
        launcher();
        if (!headless) {
            tmux();
        }
    }

    /** Returns once the agent's process has started. */
    public Started start(PreparedWake wake) {
        return context.engine().manager().withLogs(logs -> {
            Path file = logs.file(wake.key(), ".wake");
            Path output = logs.file(wake.key(), OUTPUT);
            boolean headless = wake.input() != null;
            try {
                Disk.replace(
                        file,
                        JsonOutput.MAPPER.writeValueAsString(new Handover(
                                wake,
                                context.invocation().environment(),
                                context.invocation().workingFolder().toString())));
                Disk.replace(output, "");
                Process starter = starter(wake, file, headless)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
                        .start();
                starter.getOutputStream().close();
                if (starter.onExit().join().exitValue() != 0) {
                    throw failure(Disk.read(output));
                }
                SessionLog log = awaitStart(wake, logs, output);
                return new Started(
                        log.agentId(),
                        log.runs().getLast().process().pid(),
                        headless ? null : tmuxName(wake.wake()),
                        output.toString());
            } finally {
                Files.deleteIfExists(file);
            }
        });
    }

    private ProcessBuilder starter(PreparedWake wake, Path file, boolean headless) {
        ProcessBuilder own = launcher()
                .process(new CommandWords("wake")
                        .when(headless, "--detach")
                        .option("--prepared", file.toString())
                        .add(context.options().locationFlags())
                        .list());
        // tmux takes a semicolon at the end of an argument for the end of its command.
        return headless
                ? own
                : new ProcessBuilder(new CommandWords(tmux().toString())
                        .add(List.of("new-session", "-d", "-s", tmuxName(wake.wake()), "--"))
                        .add(own.command().stream()
                                .map(word -> word.replaceFirst(";$", "\\\\;"))
                                .toList())
                        .list());
    }

    private static SessionLog awaitStart(PreparedWake wake, SessionLogs logs, Path output) throws IOException {
        for (Deadline deadline = Deadline.after(START_WAIT);
                !deadline.passed();
                LockSupport.parkNanos(POLL.toNanos())) {
            SessionLog log = logs.read(wake.key()).orElseThrow(() -> failure("the session was removed"));
            for (Json record : log.records().stream()
                    .filter(one -> one.get("wake").is(wake.wake()))
                    .toList()) {
                if (record.get("type").is("wake_failed")) {
                    throw failure(record.text("error"));
                }
                return log;
            }
        }
        throw failure(Disk.read(output));
    }

    /** Runs in the process that {@link #start} began, as if it were the caller. Returns the agent's exit status. */
    public int takeOver(Path file) {
        Handover handover;
        try {
            handover = JsonOutput.MAPPER.readValue(file.toFile(), Handover.class);
            Files.delete(file);
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO, "Cannot read the prepared wake %s.".formatted(file), e);
        }
        Invocation own = context.invocation();
        PreparedWake wake = handover.wake();
        Map<String, String> environment = new HashMap<>(wake.environment());
        for (String name :
                wake.input() != null ? List.<String>of() : wake.osUser() != null ? List.of("TERM") : TERMINAL) {
            environment.compute(name, (key, callers) -> own.environment().get(key));
        }
        Invocation caller = new Invocation(
                handover.environment(),
                Path.of(handover.folder()),
                own.clock(),
                own.streams(),
                own.terminals(),
                own.host());
        int status = new Supervisor(
                        new Context(caller, context.options(), context.printer()),
                        new PreparedWake(
                                wake.log(),
                                wake.wake(),
                                wake.command(),
                                wake.folder(),
                                environment,
                                wake.input(),
                                wake.timeout(),
                                wake.osUser()))
                .run()
                .exitCode();
        if (status != 0 && wake.input() == null) {
            keepScreen(file.resolveSibling(wake.log() + OUTPUT));
        }
        return status;
    }

    /** The tmux session closes with the agent, and its last screen may tell why that failed. */
    private void keepScreen(Path output) {
        try {
            Process tmux = new ProcessBuilder(tmux().toString(), "capture-pane", "-p").start();
            Files.write(output, tmux.getInputStream().readAllBytes(), StandardOpenOption.WRITE);
        } catch (IOException | PrecedentException removed) {
            return;
        }
    }

    private Launcher launcher() {
        return context.invocation()
                .host()
                .launcher()
                .orElseThrow(
                        () -> PrecedentException.usage("--background works only through the launcher, bin/precedent."));
    }

    private Path tmux() {
        return new Surroundings(context).program("tmux", "--background without --headless");
    }

    private static PrecedentException failure(String cause) {
        return new PrecedentException(
                PrecedentException.Kind.IO,
                "The agent did not start in the background: " + (cause.isBlank() ? "no cause is known" : cause.strip())
                        + ".");
    }
}
