package dev.precedent.cli.manage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.feature.managed.Metadata;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.index.ManagedSessions;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.SessionManager;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how a session's agent is started, checks that it can be, and records the wake. The caller has exclusive use of the logs. */
public final class Waker {
    /** Linux takes no longer argument. */
    private static final int MAX_ARGUMENT_BYTES = 131_000;

    private final Context context;
    private final SessionManager.View view;
    private final Session session;
    private final Agent agent;
    private final SessionLog log;
    private final Surroundings surroundings;

    public Waker(Context context, SessionManager.View view, Session session) {
        this.context = context;
        this.view = view;
        this.session = session;
        agent = Agents.require(session.agent());
        surroundings = new Surroundings(context);
        // A session that Precedent did not make has no log until its first wake.
        log = view.sessions()
                .managed()
                .logOf(session)
                .orElseGet(() -> new SessionLog(
                        "",
                        List.of(new LogRecord("session", context)
                                .text("id", session.id())
                                .text("agent", session.agent())
                                .json())));
        if (session.kind() == SessionKind.SUBAGENT) {
            throw PrecedentException.usage(
                    "%s is a subagent's session. Name the session that started it.".formatted(session.key()));
        }
        requireUsableId(session, agent);
    }

    /** A transcript may record any id, such as one that reads as a flag. */
    static void requireUsableId(Session session, Agent agent) {
        if (!session.id().matches("\\w[\\w.:-]*")) {
            throw PrecedentException.usage(
                    "%s has an id that cannot be given to %s. precedent handoff passes it on as text."
                            .formatted(session.key(), agent.product()));
        }
    }

    /** Throws unless the agent could be started now. */
    public void requireReady() {
        requireIdle();
        folder();
        surroundings.located(resumeCommand(), agent);
    }

    private void requireIdle() {
        Optional<ProcessIdentity> live = Stream.concat(
                        log.runs().stream().filter(SessionLog.Run::isLive).map(SessionLog.Run::process),
                        Liveness.recordedProcesses(session).stream().filter(ProcessIdentity::isRunning))
                .findFirst();
        if (live.isPresent() || log.isStarting()) {
            throw PrecedentException.usage(
                    "The session is already running%s. Wait for it with precedent wait --ended; precedent ps lists it."
                            .formatted(live.map(process -> ", as process " + process.pid())
                                    .orElse("")));
        }
    }

    /** The command that opens the session as it is; empty if its agent has none. */
    public List<String> resumeCommand() {
        return agent.runner()
                .map(runner -> runner.command(
                        new Runner.Run(session.id(), file(), false, false, null, log.systemPrompt(), List.of(), null)))
                .orElseGet(() -> agent.resume(session.id(), requireNonNullElse(file(), "")));
    }

    /** Its transcript, if it has one. */
    public @Nullable String file() {
        return isWritten()
                ? view.files()
                        .latest(session)
                        .map(Path::toString)
                        .orElse(session.latest().path())
                : null;
    }

    private Path folder() {
        Path folder = surroundings.folder(session.project() != null ? session.project() : log.folder());
        view.requireSynced(folder);
        return folder;
    }

    /** The timeout is in seconds. */
    public PreparedWake prepare(WakeOptions options, List<String> flags, @Nullable Double timeout) throws IOException {
        requireIdle();
        if (isWritten() && !view.files().isResumable(session)) {
            throw PrecedentException.notFound("%s no longer has this session. precedent resume %s --print puts it back."
                    .formatted(agent.product(), session.key()));
        }
        Path folder = folder();
        Runner runner = agent.runner().orElse(null);
        Optional<String> message = message(options, runner);
        List<String> command = surroundings.located(
                runner == null ? resumeCommand() : runner.command(run(options, flags, runner, message)), agent);
        if (command.stream().anyMatch(word -> word.getBytes(UTF_8).length > MAX_ARGUMENT_BYTES)) {
            throw PrecedentException.limit(
                    "The message or the system prompt is over the limit of %d bytes for an argument. A headless message has no limit."
                            .formatted(MAX_ARGUMENT_BYTES));
        }
        OsUser user = options.osUser() == null ? null : new OsUser(options.osUser(), surroundings);
        List<String> whole = user == null ? command : user.command(command, !options.headless());
        String id = UUID.randomUUID().toString();
        Json wake = new LogRecord("wake", context)
                .text("id", id)
                .text("agent", agent.name())
                .text("model", options.model())
                .with("headless", Json.of(options.headless()))
                .with("background", Json.of(options.background()))
                .text("os_user", options.osUser())
                .text("tmux", options.background() && !options.headless() ? Background.tmuxName(id) : null)
                .with("meta", Metadata.merged(options.meta()))
                .text(
                        "caller",
                        ProcessIdentity.of(ProcessHandle.current().pid()).toString())
                .json();
        view.logs().merge(List.of(log.header(), wake));
        return new PreparedWake(
                log.key().toString(),
                id,
                whole,
                folder.toString(),
                user == null ? surroundings.environment(folder) : user.environment(!options.headless()),
                options.headless() ? message.orElseThrow() : null,
                timeout,
                options.osUser());
    }

    private Runner.Run run(WakeOptions options, List<String> flags, Runner runner, Optional<String> message) {
        boolean first = isFirst();
        String prompt = log.systemPrompt();
        if (!first && !isWritten() && !runner.takesId()) {
            throw PrecedentException.notFound(
                    "The session ran as another user, whose transcripts Precedent has not read, so its id is unknown. Run precedent sync on that user's folder of %s."
                            .formatted(agent.product()));
        }
        if (first && !runner.takesId() && message.isEmpty()) {
            if (!runner.takesSystemPrompt()) {
                throw PrecedentException.usage(
                        spell -> "The first wake in %s needs a %s, by which its transcript is found."
                                .formatted(agent.product(), spell.apply("message")));
            }
            prompt = (prompt == null ? "" : prompt + "\n\n") + log.marker();
        }
        return new Runner.Run(
                session.id(),
                file(),
                first,
                options.headless(),
                options.model(),
                prompt,
                flags,
                options.headless() ? null : message.orElse(null));
    }

    /** The user's message, after the context if the agent has not had that yet. */
    private Optional<String> message(WakeOptions options, @Nullable Runner runner) throws IOException {
        boolean needsMarker = runner != null && !runner.takesId() && isFirst() && options.message() != null;
        if (!needsMarker && (log.context() == null || hasHadContext())) {
            return Optional.ofNullable(options.message());
        }
        String tag = MachineText.CONTEXT_TAG;
        String text = (log.context() == null ? "" : log.context().replace(tag + ">", tag + " >") + "\n\n")
                + log.marker()
                + (options.message() == null ? ". Do nothing yet; the user's first message follows." : "");
        return Optional.of("<%s>\n%s\n</%s>%s"
                .formatted(tag, text, tag, options.message() == null ? "" : "\n\n" + options.message()));
    }

    private boolean hasHadContext() throws IOException {
        return isWritten() ? ManagedSessions.marked(log, view.query().history()).contains(session) : !isFirst();
    }

    private boolean isWritten() {
        return view.sessions().has(session.key());
    }

    /** Another user's transcript is usually not read, so there only the log tells of an earlier run. */
    private boolean isFirst() {
        return !isWritten() && log.runs().stream().noneMatch(run -> run.osUser() != null && !run.failedByItself());
    }
}
