package dev.precedent.core.index;

import dev.precedent.core.model.SourceKey;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sort key of a session, newest first. A cursor stores it by value, so paging stays valid when the session is
 * written to and moves to the top.
 *
 * @param ended in milliseconds; 0 if it is not known
 */
public record SessionPosition(long ended, SourceKey key) implements Comparable<SessionPosition> {
    private static final int RADIX = 36;
    private static final Pattern FORM = Pattern.compile("(\\w{" + SourceKey.DIGITS + "})(-?[0-9a-z]{1,12})");

    public static SessionPosition of(@Nullable Instant ended, SourceKey key) {
        return new SessionPosition(ended == null ? 0 : ended.toEpochMilli(), key);
    }

    public static Optional<SessionPosition> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? SourceKey.parse(parts.group(1))
                        .map(key -> new SessionPosition(Long.parseLong(parts.group(2), RADIX), key))
                : Optional.empty();
    }

    @Override
    public int compareTo(SessionPosition other) {
        return ended != other.ended ? Long.compare(other.ended, ended) : key.compareTo(other.key);
    }

    @Override
    public String toString() {
        return key + Long.toString(ended, RADIX);
    }
}
