package dev.precedent.cli.command;

import dev.precedent.cli.render.SyncView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.indexer.SyncReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        description = "Archive and index all that is new.",
        footer = {"", "Example:", "  precedent sync ~/Downloads/ci-transcripts"})
final class SyncCommand extends Action {
    @Parameters(paramLabel = "PATH", description = "Further files or folders, recognised by content and remembered.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--verify",
            order = 1,
            description = "Compare whole files with the archive, to find edits in their middle.")
    boolean verify;

    @Override
    int run(Context context) {
        Answer<SyncReport> answer = context.precedent().sync(paths, verify);
        context.print(() -> SyncView.json(answer), style -> SyncView.text(answer));
        return context.exit(answer.coverage());
    }
}
