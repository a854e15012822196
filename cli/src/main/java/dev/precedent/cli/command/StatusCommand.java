package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.StatusView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Status;

@Help(description = "Show what the store holds, without syncing.", footer = """
        Example:
          precedent status --project .
        """)
record StatusCommand(Filters filters) implements Operation.Command {

    @Override
    public int run(Context context) {
        Answer<Status> answer = context.engine().status(filters);
        return context.respond(answer, style -> StatusView.text(answer, style));
    }
}
