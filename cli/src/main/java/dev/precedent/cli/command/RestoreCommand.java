package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.BackupView;
import dev.precedent.indexer.admin.Restore;
import java.nio.file.Path;

final class RestoreCommand extends Action {
    private final Flag<String> file = flags.operand("FILE", "A file that precedent backup wrote.");

    @Override
    Help help() {
        return new Help("""
                Merge a backup into the store.
                Nothing is removed, so two machines' histories combine.
                """, """
                Example:
                  precedent restore laptop.zip
                """);
    }

    @Override
    int run(Context context) {
        Restore.Report report = context.precedent().restore(Path.of(file.get()));
        context.print(() -> BackupView.json(report), style -> BackupView.text(report));
        return Exit.OK;
    }
}
