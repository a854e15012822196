package dev.precedent.core.feature.blame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs the user's git in one folder, without a shell. Callers must not pass input where git expects an option. */
record Git(String program, Path folder, Deadline deadline) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
    private static final int POLL_MILLIS = 20;
    private static final int MAX_OUTPUT = 32 << 20;

    /** No lock is taken, no monitor is started, and a partial clone fetches nothing. */
    private static final List<String> OPTIONS = List.of(
            "--no-pager",
            "--no-optional-locks",
            "--literal-pathspecs",
            "-c",
            "core.fsmonitor=false",
            "-c",
            "core.quotePath=false",
            "-c",
            "protocol.allow=never");

    record Output(boolean succeeded, String text, String error) {}

    Git(Path folder, Deadline deadline) {
        this("git", folder, deadline);
    }

    /** Returns what it printed, and throws if it failed. */
    String read(String... arguments) throws IOException {
        Output output = run(arguments);
        if (!output.succeeded()) {
            throw failure(output);
        }
        return output.text();
    }

    PrecedentException failure(Output output) {
        return new PrecedentException(
                PrecedentException.Kind.IO, "git failed in %s: %s".formatted(folder, output.error()));
    }

    Output run(String... arguments) throws IOException {
        Deadline limit = deadline.or(Deadline.after(TIME_LIMIT));
        Process process = start(arguments);
        try {
            process.getOutputStream().close();
            Future<byte[]> text = drain(process.getInputStream());
            Future<byte[]> error = drain(process.getErrorStream());
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (limit.passed()) {
                    throw PrecedentException.limit(
                            "git %s took too long. Name fewer lines, or allow more time with --timeout."
                                    .formatted(arguments[0]));
                }
            }
            if (text.get().length == MAX_OUTPUT) {
                throw PrecedentException.limit("git %s printed over %d MiB. Name one file, or some of its lines."
                        .formatted(arguments[0], MAX_OUTPUT >> 20));
            }
            return new Output(
                    process.exitValue() == 0, new String(text.get(), UTF_8), new String(error.get(), UTF_8).strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while waiting for git", e);
        } catch (ExecutionException e) {
            throw new IOException("cannot read git's output", e);
        } finally {
            process.destroyForcibly();
        }
    }

    private Process start(String... arguments) {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(OPTIONS);
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // A server that was started from a git hook has variables, such as GIT_DIR, that name another repository.
        builder.environment().keySet().removeIf(name -> name.matches("GIT_(?!CONFIG|EXEC_PATH).*"));
        builder.environment().putAll(Map.of("LC_ALL", "C", "GIT_NO_LAZY_FETCH", "1"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.CONFIGURATION,
                    "Cannot run git, which blame needs. Install it or put it on the PATH; if a server is running, then run precedent stop.",
                    e);
        }
    }

    /** Closing the stream at the size limit ends a git that has more to print. */
    private static Future<byte[]> drain(InputStream stream) {
        FutureTask<byte[]> bytes = new FutureTask<>(() -> {
            try (stream) {
                return stream.readNBytes(MAX_OUTPUT);
            }
        });
        Thread.ofPlatform().name("precedent-git").daemon().start(bytes);
        return bytes;
    }
}
