package dev.precedent.core.feature.handoff;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
                Write the text that the next agent needs to continue a session.
                Where it stopped, the request, the approved plan, decisions, what is done and what is open. By default
                of this project's latest session, other than your own. Filters choose the session; --until also ends it.
                """, footer = """
                Examples:
                  precedent handoff
                  precedent handoff --agent codex --max-chars 12000
                  codex "$(precedent handoff a1b2c3d4e5)"
                """)
public record HandoffRequest(
        @Param(positional = true, label = "SESSION", help = "A key, an id, a prefix of either, or a title.") @Nullable
        String session,

        Filters filters,
        Budget budget,
        Caller caller)
        implements QueryRequest<Handoff> {

    @Override
    public Filters selection() {
        if (session != null) {
            return filters.withSessions(List.of(session));
        }
        if (!filters.projects().isEmpty()
                || !filters.sessions().isEmpty()
                || !filters.lineages().isEmpty()) {
            return filters;
        }
        return filters.withProject(".");
    }

    @Override
    public Handoff run(QueryContext context) throws IOException {
        return HandoffBuilder.build(context.history(), choose(context), context.excerpts(), filters.until());
    }

    private Session choose(QueryContext context) throws IOException {
        Sessions sessions = context.history().sessions();
        if (session == null) {
            return LatestSession.of(context.scope(), sessions, caller)
                    .orElseThrow(() -> PrecedentException.notFound(
                            "There is no earlier session to hand over in %s. Name a session, or a project with --project; precedent sessions lists them."
                                    .formatted(
                                            selection().projects().equals(List.of("."))
                                                    ? "this project"
                                                    : "what the filters select")));
        }
        Session named = sessions.require(session);
        if (!context.scope().sessions().contains(named)) {
            throw PrecedentException.notFound(
                    "Session %s, of %s, is empty or left out by the filters. They choose the session to hand over; any agent can take the text."
                            .formatted(named.key(), named.agent()));
        }
        return named;
    }
}
