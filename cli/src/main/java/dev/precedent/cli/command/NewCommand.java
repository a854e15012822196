package dev.precedent.cli.command;

import dev.precedent.cli.manage.NewSession;
import dev.precedent.cli.manage.Reports;
import dev.precedent.cli.manage.RunnableAgents;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.feature.managed.Metadata;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Make a named session, without running it.
        The name then serves wherever a session is asked for. precedent wake starts its agent.
        """, footer = """
        Example:
          precedent new review --agent claude --system-prompt-file reviewer.md --meta agent.name=ikma
        """)
record NewCommand(
        @Param(positional = true, required = true, label = "NAME", help = "A name that no other session has.")
        String name,

        @Param(label = "NAME", help = "claude, codex, pi, gemini, copilot or opencode.") @Nullable
        String agent,

        @Param(label = "DIR", defaultValue = ".", help = "Where the agent works (default: here).")
        Path cwd,

        @Param(
                label = "FILE",
                help = "Text to add to the agent's system prompt. It is read now, and used at every wake.")
        @Nullable
        Path systemPromptFile,

        @Param(name = "context", label = "TEXT", help = "What the agent is told before the first message.") @Nullable
        String contextText,

        @Param(label = "PATH=VALUE|JSON", help = "Metadata, as a dotted path or a JSON object; repeatable.")
        List<Metadata> meta)
        implements Operation.Command {
    @Override
    public int run(Context context) {
        if (agent == null) {
            throw PrecedentException.usage("new needs --agent, such as --agent claude.");
        }
        NewSession session = new NewSession(
                name,
                RunnableAgents.named(agent),
                NewSession.folder(cwd, context),
                systemPromptFile == null ? null : systemPrompt(systemPromptFile, context),
                contextText,
                Metadata.merged(meta),
                null);
        NewSession.Made made = context.engine().manager().exclusively(view -> session.create(context, view));
        context.print(made, style -> Reports.made(made, "made", style));
        return Exit.OK;
    }

    /** Reads just enough for a file over the limit to be refused. */
    private static String systemPrompt(Path file, Context context) {
        return InputFile.read(file, 2 * NewSession.MAX_TEXT_BYTES, context)
                .replace("\r\n", "\n")
                .strip();
    }
}
