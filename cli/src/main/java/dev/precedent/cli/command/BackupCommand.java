package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.BackupView;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Backup;
import java.nio.file.Path;

@Help(description = """
        Write all history to one file.
        The file holds the transcripts unmasked, and only you can read it.
        """, footer = """
        Example:
          precedent backup history.zip
        """)
record BackupCommand(
        @Param(
                positional = true,
                required = true,
                label = "FILE",
                help = "A new file, or an earlier backup to replace.")
        Path file)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Backup.Report report = context.engine().backup(file);
        context.print(report, style -> BackupView.text(report));
        return Exit.OK;
    }
}
