package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.BackupView;
import dev.precedent.indexer.admin.Backup;
import java.nio.file.Path;

final class BackupCommand extends Action {
    private final Flag<String> file = flags.operand("FILE", "A new file, or an earlier backup to replace.");

    @Override
    Help help() {
        return new Help("""
                Write all history to one file.
                The file holds the transcripts unmasked, and only you can read it.
                """, """
                Example:
                  precedent backup history.zip
                """);
    }

    @Override
    int run(Context context) {
        Backup.Report report = context.precedent().backup(Path.of(file.get()));
        context.print(() -> BackupView.json(report), style -> BackupView.text(report));
        return Exit.OK;
    }
}
