package dev.precedent.core.feature.grep;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a pattern matched: newest session first, and in order within each.
 *
 * @param limited whether the limit cut the list
 */
public record GrepResult(List<Match> matches, List<SessionCount> sessions, boolean limited, boolean timedOut) {
    /**
     * An entry or a record that matches. Each fragment is a matching line with its context.
     *
     * @param lineHashes for each fragment, a hash of the whole lines from which it is cut
     * @param bookkeeping whether it is an original record that holds no entry, so that its role means nothing
     */
    public record Match(Excerpt excerpt, List<Long> lineHashes, boolean bookkeeping) {}

    /** A session's matches, with the times of the first and the last. */
    public record SessionCount(
            SessionSummary session,
            int count,
            @Nullable Instant first,
            @Nullable Instant last,
            Ref example) {}

    /** How many matches there are in all its sessions. */
    public int total() {
        return sessions.stream().mapToInt(SessionCount::count).sum();
    }

    /** How many matches or sessions are listed. */
    public int size() {
        return matches.isEmpty() ? sessions.size() : matches.size();
    }

    /** Goes on after the first so many of them, if any follow. */
    public Optional<GrepCursor> after(int count, GrepRequest request) {
        if (count == 0 || (count == size() && !limited)) {
            return Optional.empty();
        }
        if (matches.isEmpty()) {
            return Optional.of(GrepCursor.after(sessions.get(count - 1).session(), 0, request.pattern()));
        }
        SessionSummary session = matches.get(count - 1).excerpt().session();
        int shown = (int) matches.subList(0, count).stream()
                .filter(match -> match.excerpt().session().key().equals(session.key()))
                .count();
        GrepCursor start = request.cursor();
        return Optional.of(
                start != null && start.session().key().equals(session.key())
                        ? new GrepCursor(start.session(), start.shown() + shown, start.check())
                        : GrepCursor.after(session, shown, request.pattern()));
    }
}
