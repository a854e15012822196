package dev.precedent.cli.command;

import dev.precedent.cli.hook.HookCommand;
import dev.precedent.cli.hook.RecallCommand;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.AuditView;
import dev.precedent.cli.render.BlameView;
import dev.precedent.cli.render.DigestView;
import dev.precedent.cli.render.GrepView;
import dev.precedent.cli.render.HandoffView;
import dev.precedent.cli.render.ManagedView;
import dev.precedent.cli.render.ProjectsView;
import dev.precedent.cli.render.ReadResultView;
import dev.precedent.cli.render.RecapView;
import dev.precedent.cli.render.SearchView;
import dev.precedent.cli.render.SessionsView;
import dev.precedent.cli.render.TrailView;
import dev.precedent.cli.render.UsageView;
import dev.precedent.cli.render.WaitView;
import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditRequest;
import dev.precedent.core.feature.blame.BlameRequest;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.digest.DigestRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.grep.GrepRequest;
import dev.precedent.core.feature.handoff.Handoff;
import dev.precedent.core.feature.handoff.HandoffRequest;
import dev.precedent.core.feature.handoff.Stop;
import dev.precedent.core.feature.managed.MetaRequest;
import dev.precedent.core.feature.managed.PsRequest;
import dev.precedent.core.feature.projects.ProjectsRequest;
import dev.precedent.core.feature.projects.RecapRequest;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.ReadResult;
import dev.precedent.core.feature.read.WaitRequest;
import dev.precedent.core.feature.read.WaitResult;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.TrailRequest;
import dev.precedent.core.feature.sessions.SessionsRequest;
import dev.precedent.core.feature.usage.UsageRequest;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.Engine;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every operation, in the order of the help and of the MCP tools. */
public final class Operations {
    public static final List<Operation<?>> ALL = Stream.of(
                    group(
                            "Commands",
                            Operation.query("search", SearchRequest.class, SearchView::of),
                            new Operation<>("read", ReadRequest.class, Operation.Placement.SERVER, Operations::read),
                            Operation.query("trail", TrailRequest.class, TrailView::text),
                            Operation.query("blame", BlameRequest.class, BlameView::text),
                            Operation.command("setup", SetupCommand.class)),
                    group(
                            "More, to find and browse",
                            Operation.query("grep", GrepRequest.class, GrepView::of),
                            Operation.query("sessions", SessionsRequest.class, SessionsView::text),
                            Operation.query("projects", ProjectsRequest.class, ProjectsView::text),
                            Operation.command("ui", UiCommand.class),
                            Operation.command("records", RecordsCommand.class),
                            new Operation<>("wait", WaitRequest.class, Operation.Placement.LOCAL, Operations::await)),
                    group(
                            "To sum up and report",
                            Operation.query("recap", RecapRequest.class, RecapView::text),
                            new Operation<>(
                                    "digest", DigestRequest.class, Operation.Placement.SERVER, Operations::digest),
                            new Operation<>(
                                    "handoff", HandoffRequest.class, Operation.Placement.SERVER, Operations::handoff),
                            Operation.query("usage", UsageRequest.class, UsageView::text),
                            new Operation<>("audit", AuditRequest.class, Operation.Placement.LOCAL, Operations::audit),
                            Operation.command("sql", SqlCommand.class),
                            Operation.command("export", ExportCommand.class)),
                    group(
                            "To manage sessions",
                            Operation.command("new", NewCommand.class),
                            Operation.command("wake", WakeCommand.class),
                            Operation.query("ps", PsRequest.class, ManagedView::processes),
                            Operation.query("meta", MetaRequest.class, ManagedView::meta),
                            Operation.command("copy", CopyCommand.class),
                            Operation.command("resume", ResumeCommand.class),
                            Operation.command("remove", RemoveCommand.class)),
                    group(
                            "To look after the store",
                            new Operation<>(
                                    "status",
                                    StatusCommand.class,
                                    Operation.Placement.SERVER_IF_RUNNING,
                                    StatusCommand::run),
                            Operation.command("agents", AgentsCommand.class),
                            Operation.command("sync", SyncCommand.class),
                            Operation.command("watch", WatchCommand.class),
                            Operation.command("stop", StopCommand.class),
                            Operation.command("doctor", DoctorCommand.class),
                            Operation.command("rebuild", RebuildCommand.class),
                            Operation.command("backup", BackupCommand.class),
                            Operation.command("restore", RestoreCommand.class),
                            Operation.command("forget", ForgetCommand.class)),
                    group(
                            "For agents, a team and the shell",
                            Operation.command("mcp", McpCommand.class),
                            new Operation<>(
                                    HookCommand.NAME, HookCommand.class, Operation.Placement.SERVER, HookCommand::run),
                            new Operation<>(
                                    "recall", RecallCommand.class, Operation.Placement.SERVER, RecallCommand::run),
                            Operation.command("team", TeamCommand.class),
                            Operation.command("completion", CompletionCommand.class)))
            .flatMap(group -> group)
            .toList();

    private Operations() {}

    private static Stream<Operation<?>> group(String heading, Operation<?>... operations) {
        return Stream.of(operations).map(operation -> operation.in(heading));
    }

    private static int read(ReadRequest request, Context context) {
        Engine engine = context.engine();
        try {
            Answer<ReadResult> answer =
                    ReadResultView.fitted(request, engine::run, context.style().withTeam(request.includesTeam()));
            return context.respond(
                    answer, style -> ReadResultView.of(answer, request, style.withTeam(request.includesTeam())));
        } catch (PrecedentException e) {
            boolean mayBeInTeam =
                    e.kind() == PrecedentException.Kind.NOT_FOUND && engine.hasTeam() && !request.includesTeam();
            throw mayBeInTeam ? e.map(message -> message + "\nA colleague's session needs --team.") : e;
        }
    }

    private static int await(WaitRequest request, Context context) {
        Answer<WaitResult> answer = context.engine().await(request);
        context.print(answer, style -> WaitView.text(answer, style));
        return context.exit(
                answer.coverage(),
                request.ended()
                        ? Long.valueOf(0).equals(answer.value().exitCode())
                        : !answer.value().arrived().isEmpty(),
                false);
    }

    private static int digest(DigestRequest request, Context context) {
        record Output(Digest digest, @Nullable String prompt) {}
        Answer<Digest> answer = context.engine().run(request);
        String prompt = request.prompt() == null
                ? null
                : request.prompt().wrap(DigestView.of(answer, context.style().withoutColour()));
        return context.respond(
                new Answer<>(new Output(answer.value(), prompt), answer.coverage()),
                style -> prompt == null ? DigestView.of(answer, style) : prompt);
    }

    private static int handoff(HandoffRequest request, Context context) {
        record Output(String handoff, SessionSummary session, Stop stopped) {}
        Answer<Handoff> answer = context.engine().run(request);
        String text = HandoffView.of(
                answer, request.budget().characters(), context.style().withoutColour());
        return context.respond(
                new Answer<>(
                        new Output(
                                text, answer.value().session(), answer.value().stop()),
                        answer.coverage()),
                style -> text);
    }

    private static int audit(AuditRequest request, Context context) {
        Answer<AuditReport> answer = context.engine().audit(request);
        return context.respond(answer, style -> AuditView.text(answer, style));
    }
}
