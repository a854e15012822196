package dev.precedent.core.feature.sessions;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionPosition;
import dev.precedent.core.model.PrecedentException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A position in a list of sessions, after which the next page starts.
 *
 * @param importance one more than the session's score if the list is sorted by it, else 0
 */
public record SessionsCursor(long importance, SessionPosition position) implements Comparable<SessionsCursor> {
    private static final Pattern SYNTAX = Pattern.compile("([\\w-]+)\\.(\\d{1,18})");

    static SessionsCursor of(Session session, SessionsRequest.Sort sort) {
        return new SessionsCursor(
                sort == SessionsRequest.Sort.IMPORTANCE ? 1 + Importance.score(session.counts()) : 0,
                session.position());
    }

    public static SessionsCursor parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        Optional<SessionPosition> position = parts.matches() ? SessionPosition.parse(parts.group(1)) : Optional.empty();
        if (position.isEmpty()) {
            throw PrecedentException.usage(
                    "The cursor '%s' is not from this list. Pass it with the same filters, or leave it out."
                            .formatted(text));
        }
        return new SessionsCursor(Long.parseLong(parts.group(2)), position.get());
    }

    @Override
    public int compareTo(SessionsCursor other) {
        return importance != other.importance
                ? Long.compare(other.importance, importance)
                : position.compareTo(other.position);
    }

    @Override
    public String toString() {
        return position + "." + importance;
    }
}
