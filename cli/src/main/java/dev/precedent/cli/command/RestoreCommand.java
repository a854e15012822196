package dev.precedent.cli.command;

import dev.precedent.cli.render.BackupView;
import dev.precedent.indexer.admin.Restore;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {"Merge a backup into the store.", "Nothing is removed, so two machines' histories combine."},
        footer = {"", "Example:", "  precedent restore laptop.zip"})
final class RestoreCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "A file that precedent backup wrote.")
    String file = "";

    @Override
    int run(Context context) {
        Restore.Report report = context.precedent().restore(Path.of(file));
        context.print(() -> BackupView.json(report), style -> BackupView.text(report));
        return Exit.OK;
    }
}
