package dev.precedent.cli.command;

import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.StatusView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.indexer.admin.Status;

final class RebuildCommand extends Action {
    @Override
    Help help() {
        return new Help("""
                Build the index anew from the archive.
                Searches and syncs go on meanwhile, and refs stay the same.
                """, """
                Example:
                  precedent rebuild
                """);
    }

    @Override
    int run(Context context) {
        Answer<Status> answer = context.precedent().rebuild();
        context.print(() -> StatusView.json(answer), style -> "rebuilt the index\n" + StatusView.text(answer, style));
        return context.exit(answer.coverage());
    }
}
