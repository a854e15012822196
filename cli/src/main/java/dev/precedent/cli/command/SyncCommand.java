package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.SyncView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.indexer.SyncReport;
import java.nio.file.Path;
import java.util.List;

final class SyncCommand extends Action {
    private final Flag<List<String>> paths =
            flags.operands("PATH", "Further files or folders, recognised by content and remembered.");
    private final Flag<Boolean> verify =
            flags.toggle("--verify", "Compare whole files with the archive, to find edits in their middle.");

    @Override
    Help help() {
        return new Help("Archive and index all that is new.", """
                Example:
                  precedent sync ~/Downloads/ci-transcripts
                """);
    }

    @Override
    int run(Context context) {
        Answer<SyncReport> answer =
                context.precedent().sync(paths.get().stream().map(Path::of).toList(), verify.get());
        context.print(() -> SyncView.json(answer), style -> SyncView.text(answer));
        return context.exit(answer.coverage());
    }
}
