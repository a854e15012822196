package dev.precedent.core.feature.managed;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.index.ManagedSessions;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.Redactor;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

@Help(description = """
        List the agents that wake has started and that still run.
        A process counts only if its start time is as recorded, so a reused id never looks live.
        """, footer = """
        Example:
          precedent ps --all
        """)
public record PsRequest(
        @Param(help = "Also those that ended, or that died with no record of it.")
        boolean all) implements QueryRequest<ProcessList> {
    @Override
    public Filters filters() {
        return Filters.NONE;
    }

    @Override
    public ProcessList run(QueryContext context) {
        ManagedSessions managed = context.history().sessions().managed();
        Redactor redactor = context.excerpts().redactor();
        return new ProcessList(Stream.concat(managed.all().stream(), context.history().sessions().all().stream())
                .distinct()
                .flatMap(session -> runs(session, managed).map(run -> item(session, run, managed, redactor)))
                .filter(item -> all || item.state() == ProcessList.State.LIVE)
                .sorted(comparing(item -> requireNonNullElse(item.started(), Instant.MIN)))
                .toList());
    }

    /** Other tools record their processes in the transcript. */
    private static Stream<SessionLog.Run> runs(Session session, ManagedSessions managed) {
        return Stream.concat(
                managed.logOf(session).stream().flatMap(log -> log.runs().stream()),
                Liveness.recordedProcesses(session).stream()
                        .map(process -> new SessionLog.Run(
                                Json.MISSING,
                                Json.object(Map.of(
                                        "pid", Json.of(process.pid()), "pid_start_time", Json.of(process.start()))),
                                Json.MISSING)));
    }

    private static ProcessList.Item item(
            Session session, SessionLog.Run run, ManagedSessions managed, Redactor redactor) {
        boolean ended = run.exit().exists();
        return new ProcessList.Item(
                redactor.line(session.id()),
                session.key(),
                redactor.optionalLine(managed.nameOf(session)),
                session.agent(),
                run.process().pid(),
                ended ? ProcessList.State.ENDED : run.isLive() ? ProcessList.State.LIVE : ProcessList.State.DEAD,
                SessionLog.timeOf(run.start()),
                ended ? run.exit().number("exit_code") : null,
                run.exit().get("timed_out").isTrue(),
                run.wake().get("tmux").isString() ? redactor.line(run.wake().text("tmux")) : null);
    }
}
