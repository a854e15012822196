package dev.precedent.cli.command;

import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.StatusView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.indexer.admin.Status;

final class StatusCommand extends Action {
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("Show what the store holds, without syncing.", """
                Example:
                  precedent status --project .
                """);
    }

    @Override
    int run(Context context) {
        Answer<Status> answer = context.precedent().status(context.filters(filters));
        context.print(() -> StatusView.json(answer), style -> StatusView.text(answer, style));
        return context.exit(answer.coverage());
    }
}
