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
 * @param check a hash of the pattern, to reject a cursor from another grep
 */
public record GrepCursor(SessionPosition session, int shown, int check) {
    private static final Pattern FORM = Pattern.compile("([\\w-]+)\\.(\\d{1,9})\\.(\\d{1,3})");
    private static final int CHECKS = 1000;

    static GrepCursor after(SessionSummary session, int shown, String pattern) {
        return new GrepCursor(SessionPosition.of(session.ended(), session.key()), shown, checkOf(pattern));
    }

    public static GrepCursor parse(String typed, String pattern) {
        Matcher parts = FORM.matcher(typed.strip());
        Optional<SessionPosition> session = parts.matches() && Integer.parseInt(parts.group(3)) == checkOf(pattern)
                ? SessionPosition.parse(parts.group(1))
                : Optional.empty();
        if (session.isEmpty()) {
            throw PrecedentException.usage(
                    "The cursor '%s' is not from this grep. Pass it with the same pattern and filters, or leave it out."
                            .formatted(typed));
        }
        return new GrepCursor(session.get(), Integer.parseInt(parts.group(2)), checkOf(pattern));
    }

    private static int checkOf(String pattern) {
        return Math.floorMod(Hashes.of(pattern), CHECKS);
    }

    @Override
    public String toString() {
        return session + "." + shown + "." + check;
    }
}
