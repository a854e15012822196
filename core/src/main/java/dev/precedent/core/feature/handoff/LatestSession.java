package dev.precedent.core.feature.handoff;

import static java.util.Comparator.comparing;

import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.request.Caller;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Chooses the session to hand over when none is named. */
final class LatestSession {
    /** A greeting or a script that ran since must not hide the work that a person left. */
    private static final Comparator<Session> BEST_FIRST = comparing((Session session) -> !hasWork(session.counts()))
            .thenComparing(Session::kind)
            .thenComparing(Session.NEWEST_FIRST);

    private LatestSession() {}

    static Optional<Session> of(Scope scope, Sessions sessions, Caller caller) throws IOException {
        Set<Session> running = new HashSet<>();
        caller.sessions().forEach((agent, id) -> {
            // An MCP server is not told when its session is cleared, and keeps the first id.
            Optional.ofNullable(sessions.withId(agent, id))
                    .map(sessions::successorAfterClear)
                    .ifPresent(running::add);
        });
        boolean named = !scope.filters().sessions().isEmpty();
        boolean subagents = scope.filters().kinds().contains(SessionKind.SUBAGENT);
        return sessions.withoutWrappers(scope.sessions()).stream()
                .filter(session ->
                        named || (!running.contains(session) && (subagents || session.kind() != SessionKind.SUBAGENT)))
                .min(BEST_FIRST);
    }

    private static boolean hasWork(Counts counts) {
        return counts.calls() > 0 || (counts.prompts() > 1 && counts.replies() > 0);
    }
}
