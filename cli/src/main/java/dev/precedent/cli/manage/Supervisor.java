package dev.precedent.cli.manage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.SessionManager;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs the agent of a prepared wake, and records its start and its end. */
public record Supervisor(Context context, PreparedWake wake) {
    /** The exit status that the program {@code timeout} also uses. */
    private static final int TIMED_OUT = 124;

    /** The session is the agent's id, if that is known by now. */
    public record Outcome(String session, long pid, int exitCode, boolean timedOut) {}

    private enum Ending {
        EXIT,
        SIGNAL,
        TIMEOUT
    }

    /** Returns once the agent has ended and its transcript is archived. */
    public Outcome run() {
        SessionManager manager = context.engine().manager();
        CompletableFuture<Ending> ending = new CompletableFuture<>();
        context.invocation().host().onSignal(() -> ending.complete(Ending.SIGNAL));
        Process process = start(manager);
        ProcessTree tree = new ProcessTree(
                process.toHandle(),
                wake.osUser() == null ? null : new OsUser(wake.osUser(), new Surroundings(context)));
        try {
            record(
                    manager,
                    new LogRecord("process_start", context)
                            .with("pid", Json.of(process.pid()))
                            .text(
                                    "pid_start_time",
                                    ProcessIdentity.of(process.pid()).start()));
        } catch (PrecedentException unrecorded) {
            tree.end();
            throw unrecorded;
        }
        Thread.ofPlatform().daemon().start(() -> sendInput(process));
        Thread.ofPlatform().daemon().start(() -> forwardOutput(process));
        if (wake.timeout() != null) {
            ending.completeOnTimeout(Ending.TIMEOUT, (long) (wake.timeout() * 1000), TimeUnit.MILLISECONDS);
        }
        Ending cause = process.onExit()
                .thenApply(ended -> Ending.EXIT)
                .applyToEither(ending, first -> first)
                .join();
        if (cause != Ending.EXIT && !tree.end() && process.isAlive()) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "The agent (process %d) did not end, and cannot be killed from here.".formatted(process.pid()));
        }
        if (cause != Ending.EXIT
                && wake.input() == null
                && context.invocation().terminals().out()) {
            resetTerminal();
        }
        boolean timedOut = cause == Ending.TIMEOUT;
        int status = timedOut ? TIMED_OUT : process.onExit().join().exitValue();
        record(
                manager,
                new LogRecord("process_exit", context)
                        .with("exit_code", Json.of(status))
                        .with("timed_out", Json.of(timedOut)));
        return new Outcome(archive(manager), process.pid(), status, timedOut);
    }

    private Process start(SessionManager manager) {
        ProcessBuilder builder = new ProcessBuilder(wake.command())
                .directory(new File(wake.folder()))
                .inheritIO();
        setEnvironment(builder, wake.environment());
        if (wake.input() != null) {
            builder.redirectInput(ProcessBuilder.Redirect.PIPE);
            builder.redirectOutput(
                    context.options().json() ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.INHERIT);
        }
        try {
            return builder.start();
        } catch (IOException e) {
            record(manager, new LogRecord("wake_failed", context).text("error", e.getMessage()));
            throw new PrecedentException(PrecedentException.Kind.IO, e.getMessage() + ".", e);
        }
    }

    /** Leaves the variables that are unchanged as they are, since their bytes need not be text. */
    static void setEnvironment(ProcessBuilder builder, Map<String, String> wanted) {
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> !wanted.containsKey(name));
        wanted.forEach((name, value) -> {
            if (!value.equals(environment.get(name))) {
                environment.put(name, value);
            }
        });
    }

    /** An agent that is ended may leave the terminal in raw mode, on its alternate screen and with no cursor. */
    private void resetTerminal() {
        context.printer().textUnlessClosed("\033[?1049l\033[?25h");
        try {
            new ProcessBuilder("stty", "sane").inheritIO().start().onExit().join();
        } catch (IOException missing) {
            return;
        }
    }

    private void sendInput(Process process) {
        try (OutputStream in = process.getOutputStream()) {
            if (wake.input() != null) {
                in.write(wake.input().getBytes(UTF_8));
            }
        } catch (IOException endedFirst) {
            return;
        }
    }

    /** With --json, standard output is for our own answer. */
    private void forwardOutput(Process process) {
        try (InputStream out = process.getInputStream()) {
            out.transferTo(context.invocation().streams().err());
        } catch (IOException closed) {
            return;
        }
    }

    private void record(SessionManager manager, LogRecord record) {
        manager.withLogs(logs -> {
            logs.append(wake.key(), record.text("wake", wake.wake()).json());
            return true;
        });
    }

    /** Syncs, and notes the id that the agent chose. Returns the session's id. */
    private String archive(SessionManager manager) {
        return manager.read(view -> {
            for (Session session : view.sessions().namedExactly(wake.log())) {
                if (view.sessions()
                        .managed()
                        .logOf(session)
                        .filter(log -> !log.agentId().equals(session.id()))
                        .isPresent()) {
                    view.logs()
                            .append(
                                    wake.key(),
                                    new LogRecord("identity", context)
                                            .text("session", session.id())
                                            .json());
                }
                return view.query().excerpts().redactor().line(session.id());
            }
            return wake.log();
        });
    }
}
