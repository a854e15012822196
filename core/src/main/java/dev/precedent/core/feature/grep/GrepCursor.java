package dev.precedent.core.feature.grep;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.index.SessionPosition;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.PrecedentException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The position after a page of matches.
 *
 * @param shown how many of that session's matches are on earlier pages
 * @param checksum a hash of the pattern, to reject a cursor from another grep
 */
public record GrepCursor(SessionPosition session, int shown, int checksum) {
    private static final Pattern SYNTAX = Pattern.compile("([\\w-]+)\\.(\\d{1,9})\\.(\\d{1,3})");
    private static final int CHECKSUM_RANGE = 1000;

    static GrepCursor after(SessionSummary session, int shown, String pattern) {
        return new GrepCursor(SessionPosition.of(session.ended(), session.key()), shown, checksumOf(pattern));
    }

    public static GrepCursor parse(String text, String pattern) {
        Matcher parts = SYNTAX.matcher(text.strip());
        Optional<SessionPosition> session = parts.matches() && Integer.parseInt(parts.group(3)) == checksumOf(pattern)
                ? SessionPosition.parse(parts.group(1))
                : Optional.empty();
        if (session.isEmpty()) {
            throw PrecedentException.usage(
                    "The cursor '%s' is not from this grep. Pass it with the same pattern and filters, or leave it out."
                            .formatted(text));
        }
        return new GrepCursor(session.get(), Integer.parseInt(parts.group(2)), checksumOf(pattern));
    }

    private static int checksumOf(String pattern) {
        return Math.floorMod(Hashes.of(pattern), CHECKSUM_RANGE);
    }

    @Override
    public String toString() {
        return session + "." + shown + "." + checksum;
    }
}
