package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.Feature;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Demotes observers: scripted sessions that quote another session's prompt, take notes on it, and neither edit nor run
 * anything. Their notes repeat the prompt's words densely and would otherwise outrank it.
 */
record ObserverDemotion(History history, Highlighter highlighter) {
    /** How many of the top original prompts, and of the prompts that may quote them, are compared. */
    private static final int REQUESTS = 10;

    private static final int QUOTING_PROMPTS = 100;

    List<Candidate> demote(List<Candidate> ranked) throws IOException {
        List<EntryRow> prompts = ranked.stream()
                .filter(candidate -> candidate.assessment() != null)
                .map(Candidate::row)
                .filter(row -> row.role() == Role.USER)
                .toList();
        List<EntryRow> suspects =
                prompts.stream().filter(this::mayObserve).limit(QUOTING_PROMPTS).toList();
        if (suspects.isEmpty()) {
            return ranked;
        }
        List<ComparableText> requests = new ArrayList<>();
        for (EntryRow row : prompts.stream()
                .filter(row -> session(row).kind() != SessionKind.SCRIPTED)
                .limit(REQUESTS)
                .toList()) {
            requests.add(text(row));
        }
        Set<SourceKey> observers = new HashSet<>();
        for (EntryRow suspect : suspects) {
            if (!requests.isEmpty() && requests.stream().anyMatch(text(suspect)::quotes)) {
                observers.add(suspect.source());
            }
        }
        return Stream.concat(
                        ranked.stream()
                                .filter(candidate -> candidate.assessment() != null)
                                .map(candidate ->
                                        observers.contains(candidate.row().source())
                                                ? candidate.with(Feature.OBSERVER)
                                                : candidate)
                                .sorted(Candidate.BEST_FIRST),
                        ranked.stream().filter(candidate -> candidate.assessment() == null))
                .toList();
    }

    private boolean mayObserve(EntryRow row) {
        Session session = session(row);
        return session.kind() == SessionKind.SCRIPTED
                && session.counts().edits() + session.counts().commands() == 0;
    }

    private Session session(EntryRow row) {
        return history.sessions().of(row.source());
    }

    private ComparableText text(EntryRow row) throws IOException {
        return new ComparableText(history.entries().load(row).text(), highlighter);
    }
}
