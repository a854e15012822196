package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.SyncView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.SyncReport;
import java.nio.file.Path;
import java.util.List;

@Help(description = "Archive and index all that is new.", footer = """
        Example:
          precedent sync ~/Downloads/ci-transcripts
        """)
record SyncCommand(
        @Param(
                positional = true,
                label = "PATH",
                help = "Further files or folders, recognised by content and remembered.")
        List<Path> paths,

        @Param(help = "Compare whole files with the archive, to find edits in their middle.")
        boolean verify)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Answer<SyncReport> answer = context.engine().sync(paths, verify);
        return context.respond(answer, style -> SyncView.text(answer));
    }
}
