package dev.precedent.core.feature.browse;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.read.ReadTarget;
import dev.precedent.core.feature.sessions.SessionLister;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.Role;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Asks for the outline of what a target opens. */
public record OutlineRequest(
        @Param(positional = true, required = true) String ref, TeamSwitch team) implements QueryRequest<Outline> {
    private static final int MAX_PROMPTS = 500;
    private static final int PROMPT_LENGTH = 140;

    @Override
    public Filters filters() {
        return Filters.NONE;
    }

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public Outline run(QueryContext context) throws IOException {
        History history = context.history();
        ExcerptFactory excerpts = context.excerpts();
        ReadTarget target = ReadTarget.parse(ref, history);
        List<EntryRow> rows = Conversation.of(target, history).rows();
        int[] indexes = IntStream.range(0, rows.size())
                .filter(index ->
                        rows.get(index).role() == Role.USER && !rows.get(index).superseded())
                .toArray();
        List<Outline.Prompt> prompts = new ArrayList<>();
        for (int i = 0; i < indexes.length; i += Math.ceilDiv(indexes.length, MAX_PROMPTS)) {
            Entry entry = history.entries().load(rows.get(indexes[i]));
            Excerpt start = excerpts.beginning(entry, PROMPT_LENGTH);
            prompts.add(new Outline.Prompt(indexes[i], start.ref(), start.text(), start.is(Excerpt.Caveat.ABANDONED)));
        }
        Session session = target.session();
        Session parent = history.sessions().parent(session);
        return new Outline(
                new SessionLister(
                                history,
                                excerpts,
                                context.originals(),
                                context.clock().instant())
                        .item(session),
                session.isOwn(),
                parent == null ? null : excerpts.summary(parent),
                history.sessions().children(session).stream()
                        .map(excerpts::summary)
                        .toList(),
                prompts,
                indexes.length);
    }
}
