package dev.precedent.cli.command;

import dev.precedent.cli.render.StatusView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.indexer.admin.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "status",
        description = "Show what the store holds, without syncing.",
        footer = {"", "Example:", "  precedent status --project ."})
final class StatusCommand extends Action {
    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        Answer<Status> answer = context.precedent().status(context.filters(filters));
        context.print(() -> StatusView.json(answer), style -> StatusView.text(answer, style));
        return context.exit(answer.coverage());
    }
}
