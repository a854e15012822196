package dev.precedent.cli.command;

import dev.precedent.cli.render.BackupView;
import dev.precedent.indexer.admin.Backup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = {
            "Write all history to one file.",
            "The file holds the transcripts unmasked, and only you can read it."
        },
        footer = {"", "Example:", "  precedent backup history.zip"})
final class BackupCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "A new file, or an earlier backup to replace.")
    String file = "";

    @Override
    int run(Context context) {
        Backup.Report report = context.precedent().backup(Path.of(file));
        context.print(() -> BackupView.json(report), style -> BackupView.text(report));
        return Exit.OK;
    }
}
