package dev.precedent.cli.manage;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.ProcessIdentity;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends an agent's process and its descendants. */
record ProcessTree(ProcessHandle root, @Nullable OsUser user) {
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(20);

    /** Asks first, and kills what is left after five seconds. Returns whether all have ended. */
    boolean end() {
        Set<ProcessIdentity> all = new HashSet<>();
        for (boolean force : List.of(false, true)) {
            withDescendants(root).forEach(process -> all.add(ProcessIdentity.of(process.pid())));
            all.forEach(process -> process.handle().ifPresent(handle -> signal(handle, force)));
            for (Deadline deadline = Deadline.after(GRACE); !deadline.passed(); LockSupport.parkNanos(POLL.toNanos())) {
                all.removeIf(process -> !process.isRunning());
                if (all.isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Leaves out this process, which the agent may have started to remove its own session. */
    private static Stream<ProcessHandle> withDescendants(ProcessHandle process) {
        String commandLine = process.info().commandLine().orElse("");
        boolean spared = !process.isAlive()
                || process.equals(ProcessHandle.current())
                || Agents.ALL.stream()
                        .flatMap(agent -> agent.runner().stream())
                        .anyMatch(runner -> runner.isShared(commandLine));
        return spared
                ? Stream.empty()
                : Stream.concat(Stream.of(process), process.children().flatMap(ProcessTree::withDescendants));
    }

    private void signal(ProcessHandle process, boolean force) {
        boolean sent = force ? process.destroyForcibly() : process.destroy();
        if (!sent && user != null && process.isAlive()) {
            try {
                new ProcessBuilder(user.command(
                                List.of("kill", force ? "-KILL" : "-TERM", Long.toString(process.pid())), false))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join();
            } catch (IOException refused) {
                return;
            }
        }
    }
}
