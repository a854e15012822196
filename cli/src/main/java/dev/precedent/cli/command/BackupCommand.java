package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.BackupView;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Backup;
import java.nio.file.Path;
import java.util.List;

@Help(description = """
        Write all history to one file.
        The file holds the transcripts unmasked, and only you can read it.
        """, footer = """
        Examples:
          precedent backup history.zip
          precedent backup review.zip --session review
        """)
record BackupCommand(
        @Param(
                positional = true,
                required = true,
                label = "FILE",
                help = "A new file, or an earlier backup to replace.")
        Path file,

        @Param(
                name = "session",
                label = "SESSION",
                help = "Only this one, as a bundle to restore elsewhere; repeatable.")
        List<String> sessions)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Backup.Report report = context.engine().backup(file, sessions.toArray(String[]::new));
        context.print(report, style -> BackupView.text(report));
        return Exit.OK;
    }
}
