package dev.precedent.core.feature.recall;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.Headlines;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;

/** Answers a cue from history. */
public record Recall(Cue cue, Filters filters) implements QueryRequest<Recalled> {
    /** A longer prompt is a pasted document, in which any topic may come up. */
    private static final int MAX_PROMPT = 20_000;

    @Override
    public Recalled run(QueryContext context) throws IOException {
        ZoneId zone = context.clock().getZone();
        if (isPromptWithoutTopic()) {
            return new Recalled(cue.moment(), List.of(), zone, true);
        }
        RecallScope scope = new RecallScope(context, cue);
        if (scope.sessions().isEmpty()) {
            return new Recalled(cue.moment(), List.of(), zone, false);
        }
        List<Quote> quotes = find(scope);
        boolean allShown = !cue.compacted() && quotes.stream().map(Quote::ref).allMatch(scope::wasShown);
        Recalled recalled = Recalled.fitted(cue.moment(), quotes, zone);
        return allShown || cue.shown().contains(recalled.checksum())
                ? new Recalled(cue.moment(), List.of(), zone, true)
                : recalled;
    }

    private boolean isPromptWithoutTopic() {
        return cue.moment() == Moment.PROMPT
                && (cue.text().length() > MAX_PROMPT
                        || Headlines.saysNothing(cue.text().strip()));
    }

    private List<Quote> find(RecallScope scope) throws IOException {
        return switch (cue.moment()) {
            case START -> new StartRecall(scope, cue.compacted()).quotes();
            case PROMPT -> new PromptRecall(scope, cue.text()).quotes();
            case FAILURE -> new FailureRecall(scope).quotes(cue.text());
            case EDIT ->
                new EditRecall(scope)
                        .quotes(cue.text()
                                .lines()
                                .map(file -> RecordedPaths.resolve(cue.folder(), file))
                                .toList());
        };
    }
}
