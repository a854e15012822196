package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.BackupView;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Restore;
import java.nio.file.Path;

@Help(description = """
        Merge a backup into the store.
        Nothing is removed, so two machines' histories combine.
        """, footer = """
        Example:
          precedent restore laptop.zip
        """)
record RestoreCommand(
        @Param(positional = true, required = true, label = "FILE", help = "A file that precedent backup wrote.")
        Path file)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Restore.Report report = context.engine().restore(file);
        context.print(report, style -> BackupView.text(report));
        return Exit.OK;
    }
}
