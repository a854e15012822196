package dev.precedent.cli.command;

import dev.precedent.cli.manage.Background;
import dev.precedent.cli.manage.PreparedWake;
import dev.precedent.cli.manage.Reports;
import dev.precedent.cli.manage.RunnableAgents;
import dev.precedent.cli.manage.Supervisor;
import dev.precedent.cli.manage.WakeOptions;
import dev.precedent.cli.manage.Waker;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Start or continue a session in its own agent.
        The agent stays open, unless --headless is given. --timeout ends the run, with status 124; there is none by default.
        """, footer = """
        Examples:
          precedent wake review --message 'Start with the tests'
          precedent wake review --headless --background --message 'Fix it' --meta by=ci -- --max-turns 20
        """)
record WakeCommand(
        @Param(
                positional = true,
                label = "SESSION [-- AGENT-FLAGS]",
                help = "A name, a key, an id or a title, and then flags for the agent itself.")
        List<String> words,

        WakeOptions options,
        // Both are passed by Background. The launcher detaches a process that has the second.
        @Param @Nullable Path prepared,
        @Param boolean detach)
        implements Operation.Command {
    @Override
    public int run(Context given) {
        Context context = new Context(given.invocation(), given.options().withoutTimeout(), given.printer());
        Background background = new Background(context);
        if (prepared != null) {
            return background.takeOver(prepared);
        }
        if (words.isEmpty()) {
            throw PrecedentException.usage(
                    "wake needs a session. precedent sessions lists them, and precedent new makes one.");
        }
        List<String> flags = words.subList(1, words.size());
        if (!flags.isEmpty() && !flags.getFirst().startsWith("-")) {
            throw PrecedentException.usage(
                    "wake does not take '%s'. Give a message with --message, and the agent's own flags after --."
                            .formatted(flags.getFirst()));
        }
        if (options.background()) {
            background.requirePossible(options.headless());
        }
        PreparedWake wake = context.engine().manager().exclusively(view -> {
            Session session = view.sessions().requireAny(words.getFirst());
            RunnableAgents.requireRunner(Agents.require(session.agent()));
            return new Waker(context, view, session)
                    .prepare(options, flags, given.options().givenTimeout());
        });
        if (options.background()) {
            Background.Started started = background.start(wake);
            context.print(started, style -> Reports.started(started, style));
            return Exit.OK;
        }
        Supervisor.Outcome outcome = new Supervisor(context, wake).run();
        if (outcome.timedOut()) {
            context.printer().notice("precedent: the agent was ended after --timeout. Its session can be woken again.");
        }
        context.print(outcome, style -> "");
        return outcome.exitCode();
    }
}
