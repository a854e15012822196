package dev.precedent.cli.command;

import static java.util.Objects.requireNonNull;

import dev.precedent.cli.manage.PreparedWake;
import dev.precedent.cli.manage.Supervisor;
import dev.precedent.cli.manage.WakeOptions;
import dev.precedent.cli.manage.Waker;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.SessionManager;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Open a session in its agent, and first put back a transcript that was deleted.
        Files are written byte for byte from the archive, and never over one that exists.
        """, footer = """
        Examples:
          precedent resume a1b2c3d4e5
          precedent resume review --print
        """)
record ResumeCommand(
        @Param(positional = true, required = true, label = "SESSION", help = "A name, a key, an id or a title.")
        String session,

        @Param(help = "Put it back, but only print the command that opens it.")
        boolean print)
        implements Operation.Command {
    /** The files are all that were put back, side files included. */
    private record Output(String file, boolean restored, List<String> files, String command) {}

    private record Resumption(Output output, @Nullable PreparedWake wake) {}

    @Override
    public int run(Context context) {
        Resumption resumption = context.engine().manager().exclusively(view -> prepare(context, view));
        resumption.output().files().forEach(file -> context.printer().notice("precedent: put back " + file));
        context.print(resumption.output(), style -> print ? resumption.output().command() + "\n" : "");
        context.printer().flush();
        return resumption.wake() == null
                ? Exit.OK
                : new Supervisor(context, resumption.wake()).run().exitCode();
    }

    private Resumption prepare(Context context, SessionManager.View view) throws IOException {
        Session found = view.sessions().require(session);
        Waker waker = new Waker(context, view, found);
        List<String> words = waker.resumeCommand();
        boolean present = view.files().isPresent(found);
        if (words.isEmpty() || (!present && view.files().latest(found).isEmpty())) {
            throw PrecedentException.usage(
                    "%s. precedent handoff %s writes what the next agent needs, and precedent copy --agent starts one with it."
                            .formatted(
                                    words.isEmpty()
                                            ? Agents.require(found.agent()).product()
                                                    + " has no command that resumes a session"
                                            : "The archive holds this session's records, but no file of the agent's byte for byte, so it cannot be put back",
                                    found.key()));
        }
        if (!print) {
            waker.requireReady();
        }
        Redactor redactor = view.query().excerpts().redactor();
        List<String> files = view.files().restore(found).stream()
                .map(file -> redactor.line(file.toString()))
                .toList();
        String command = ShellQuoting.inFolder(found.project(), words);
        if (view.files().lacksParent(found)) {
            context.printer()
                    .notice(
                            "precedent: this is a fork of a session that the store lacks, and the agent may need that one's transcript too.");
        }
        if (print && !redactor.redact(command).equals(command)) {
            context.printer()
                    .notice("precedent: part of this command is masked. Run precedent resume without --print.");
        }
        return new Resumption(
                new Output(
                        redactor.line(requireNonNull(waker.file())), !files.isEmpty(), files, redactor.redact(command)),
                print ? null : waker.prepare(WakeOptions.INTERACTIVE, List.of(), null));
    }
}
