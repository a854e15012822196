package dev.precedent.cli.hook;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.render.RecallView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.recall.Cue;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.feature.recall.Recall;
import dev.precedent.core.feature.recall.Recalled;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.store.RecallLog;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Show what a hook would tell an agent, or has told it.
        It looks in the project of the current folder, or in the one that --project names.
        """, footer = """
        Examples:
          precedent recall why do we cap the retry backoff
          precedent recall --at edit src/retry.go
          precedent recall --log
        """)
public record RecallCommand(
        @Param(positional = true, label = "TEXT", help = "The prompt, the error's output or the file's path.")
        List<String> text,

        @Param(label = "MOMENT", help = "start, prompt, failure or edit (default: prompt; with no TEXT, start).")
        @Nullable
        Moment at,

        @Param(help = "List what hooks have injected in the last 30 days.")
        boolean log,

        Filters filters,
        Budget budget,
        Caller caller) {
    private record Log(List<RecallLog.Item> injections) {}

    public RecallCommand {
        if (log && (at != null || !text.isEmpty())) {
            throw PrecedentException.usage("--log takes neither text nor --at.");
        }
        if (log ? !filters.projects().isEmpty() : filters.since() != null || filters.until() != null) {
            throw PrecedentException.usage(
                    log
                            ? "The log records no project. Filter it with --agent, --session, --since or --until."
                            : "A hook draws on all of a project's history, so --since and --until go only with --log.");
        }
        if (at != null && (at == Moment.START) != text.isEmpty()) {
            throw PrecedentException.usage(
                    at == Moment.START
                            ? "--at start takes no text."
                            : "--at %s needs a text: the prompt, the error's output or the file's path."
                                    .formatted(at.label()));
        }
    }

    public int run(Context context) {
        if (log) {
            List<RecallLog.Item> items = context.engine().recallLog().stream()
                    .filter(this::isSelected)
                    .toList();
            context.print(new Log(items), style -> RecallView.log(items, budget.characters(), style));
            return items.isEmpty() ? Exit.NOTHING_FOUND : Exit.OK;
        }
        Moment moment = requireNonNullElse(at, text.isEmpty() ? Moment.START : Moment.PROMPT);
        Answer<Recalled> answer = context.engine()
                .run(new Recall(
                        new Cue(
                                moment,
                                String.join(" ", text),
                                caller.workingFolder().toString(),
                                caller.sessions(),
                                false,
                                Set.of()),
                        filters));
        return context.respond(
                answer, style -> RecallView.text(answer, context.engine().recalls(moment)));
    }

    private boolean isSelected(RecallLog.Item item) {
        return (filters.agents().isEmpty() || filters.agents().contains(item.agent()))
                && (filters.sessions().isEmpty() || filters.sessions().stream().anyMatch(item.session()::startsWith))
                && !item.time().isBefore(requireNonNullElse(filters.since(), Instant.MIN))
                && item.time().isBefore(requireNonNullElse(filters.until(), Instant.MAX));
    }
}
