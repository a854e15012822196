package dev.precedent.cli.manage;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.cli.operation.Context;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.SessionManager;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ends a session's process, deletes its transcript if that is wanted, and forgets it. */
public record Remover(Context context, String name, boolean transcript) {
    /**
     * What was removed, or is about to be.
     *
     * @param stopped the process that was ended
     * @param deleted the agent's files
     */
    public record Removal(
            @JsonUnwrapped ForgetReport forgotten, @Nullable Long stopped, List<String> deleted) {}

    private record Plan(SourceKey key, Optional<SessionLog.Run> live, List<Path> files) {}

    /** Returns null if {@code confirm} declines, and then nothing has changed. */
    public @Nullable Removal run(Predicate<Removal> confirm) {
        SessionManager manager = context.engine().manager();
        Plan plan = manager.read(this::plan);
        Long pid = plan.live().map(run -> run.process().pid()).orElse(null);

        if (!confirm.test(removal(forget(plan, false), pid, plan.files()))) {
            return null;
        }
        manager.exclusively(this::plan).live().ifPresent(this::end);
        // The files go first: if one cannot be deleted, the session is still known and the command can be repeated.
        return manager.exclusively(view -> {
            Plan last = plan(view);
            if (last.live().isPresent()) {
                throw PrecedentException.usage("The session has been woken again, and was not removed.");
            }
            for (Path file : last.files()) {
                Files.deleteIfExists(file);
            }
            return removal(forget(last, true), pid, last.files());
        });
    }

    private ForgetReport forget(Plan plan, boolean confirmed) {
        return context.engine()
                .forget(new SessionEraser.Request(List.of(plan.key().toString()), null), proposal -> confirmed);
    }

    private Plan plan(SessionManager.View view) {
        Session session = view.sessions().requireAny(name);
        if (!view.sessions().namedExactly(name).contains(session)) {
            throw PrecedentException.notFound(
                    "remove takes only a whole name, key or id. '%s' may mean %s.".formatted(name, session.key()));
        }
        for (ProcessIdentity other : Liveness.recordedProcesses(session)) {
            if (other.isRunning()) {
                throw PrecedentException.usage(
                        "The session runs as process %d, which Precedent did not start. End that first."
                                .formatted(other.pid()));
            }
        }
        Optional<SessionLog> log = view.sessions().managed().logOf(session);
        if (log.filter(SessionLog::isStarting).isPresent()) {
            throw PrecedentException.usage("The session is just being woken. Try again in a moment.");
        }
        return new Plan(
                session.key(),
                log.stream()
                        .flatMap(one -> one.runs().stream())
                        .filter(SessionLog.Run::isLive)
                        .findFirst(),
                transcript ? view.files().deletable(session) : List.of());
    }

    private void end(SessionLog.Run run) {
        OsUser user = run.osUser() == null ? null : new OsUser(run.osUser(), new Surroundings(context));
        run.process().handle().ifPresent(handle -> new ProcessTree(handle, user).end());
        if (run.isLive()) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "The agent (process %d) did not end, and cannot be killed from here. Nothing was removed."
                            .formatted(run.process().pid()));
        }
    }

    private Removal removal(ForgetReport report, @Nullable Long pid, List<Path> files) {
        List<String> deleted = files.stream()
                .map(file -> context.engine().redactor().line(file.toString()))
                .toList();
        return new Removal(
                new ForgetReport(
                        report.sessions(),
                        report.entries(),
                        report.files().stream()
                                .filter(file -> !deleted.contains(file))
                                .toList(),
                        report.copiesIn(),
                        report.done()),
                pid,
                deleted);
    }
}
