package dev.precedent.core.grep;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a page of matches ends. It counts within one session, so what other sessions write meanwhile does not move it.
 *
 * @param shown how many of that session's matches the earlier pages hold
 */
public record GrepCursor(SourceKey session, int shown) {
    private static final Pattern FORM = Pattern.compile("(\\w+)\\.(\\d{1,9})");

    public static GrepCursor parse(String typed) {
        Matcher parts = FORM.matcher(typed.strip());
        Optional<SourceKey> session = parts.matches() ? SourceKey.parse(parts.group(1)) : Optional.empty();
        return new GrepCursor(session.orElseThrow(() -> foreign(typed)), Integer.parseInt(parts.group(2)));
    }

    static PrecedentException foreign(String cursor) {
        return PrecedentException.usage(
                "The cursor '%s' is not from this grep. Pass it with the same pattern and filters, or leave it out."
                        .formatted(cursor));
    }

    @Override
    public String toString() {
        return session + "." + shown;
    }
}
