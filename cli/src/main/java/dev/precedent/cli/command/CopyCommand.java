package dev.precedent.cli.command;

import dev.precedent.cli.manage.Copier;
import dev.precedent.cli.manage.NewSession;
import dev.precedent.cli.manage.Reports;
import dev.precedent.cli.manage.RunnableAgents;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.SessionManager;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Fork a session, so that the copy can be woken on its own.
        Claude Code, Codex and pi fork it themselves. Any other copy starts from the session's handoff.
        """, footer = """
        Examples:
          precedent copy review --name second-try --context 'The first approach was too slow'
          precedent copy a1b2c3d4e5 --agent codex
        """)
record CopyCommand(
        @Param(positional = true, required = true, label = "SESSION", help = "A name, a key, an id or a title.")
        String session,

        @Param(label = "NAME", help = "The copy's name (default: the session's, with -copy).") @Nullable
        String name,

        @Param(name = "context", label = "TEXT", help = "What the agent is told before the copy's first message.")
        @Nullable
        String contextText,

        @Param(label = "NAME", help = "Another agent to go on with.") @Nullable
        String agent,

        @Param(label = "DIR", help = "Another folder to go on in, from the handoff.") @Nullable
        Path cwd)
        implements Operation.Command {
    @Override
    public int run(Context context) {
        Agent target = agent == null ? null : RunnableAgents.named(agent);
        Path folder = cwd == null ? null : NewSession.folder(cwd, context);
        SessionManager manager = context.engine().manager();
        NewSession.Made made = manager.exclusively(view ->
                new Copier(context, view, view.sessions().requireAny(session)).copy(name, target, folder, contextText));
        // Archives the fork.
        manager.read(view -> true);
        context.print(
                made, style -> Reports.made(made, made.forked() ? "forked as" : "copied, with no fork, as", style));
        return Exit.OK;
    }
}
