package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.StatusView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Status;

@Help(description = """
        Build the index anew from the archive.
        Searches and syncs go on meanwhile, and refs stay the same.
        """, footer = """
        Example:
          precedent rebuild
        """)
record RebuildCommand() implements Operation.Command {

    @Override
    public int run(Context context) {
        Answer<Status> answer = context.engine().rebuild();
        return context.respond(answer, style -> "rebuilt the index\n" + StatusView.text(answer, style));
    }
}
