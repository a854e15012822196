package dev.precedent.core.feature.read;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A parsed argument of {@code read}. */
public sealed interface ReadTarget {
    Session session();

    /** One record and its neighbours. */
    record Around(Session session, Ref ref) implements ReadTarget {}

    /** Lines of one source. A range with no end goes on into the session's later files. */
    record Lines(Session session, SourceKey source, LineRange range) implements ReadTarget {}

    /** A range of entries counted backwards from the end of a session, where 1 is the last entry. */
    record FromEnd(Session session, int first, int last) implements ReadTarget {}

    record Whole(Session session) implements ReadTarget {}

    /** The part of an argument that names its session. */
    static String sessionName(String text) {
        Matcher parts = parts(text);
        return parts.matches() ? parts.group("name") : text;
    }

    private static Matcher parts(String text) {
        return Pattern.compile(
                        "(?<name>.+?):(?:(?<line>\\d{1,15})(?:@(?<offset>\\d{1,9})|(?<dash>-)(?<last>\\d{0,15}))?"
                                + "|-(?<firstFromEnd>\\d{1,9})(?:--(?<lastFromEnd>\\d{1,9}))?)")
                .matcher(text.strip());
    }

    static ReadTarget parse(String text, History history) {
        Matcher parts = parts(text);
        Sessions sessions = history.sessions();
        if (!parts.matches()
                || (sessions.named(parts.group("name")).isEmpty()
                        && !sessions.named(text).isEmpty())) {
            if (text.indexOf(':') == SourceKey.DIGITS
                    && SourceKey.parse(text.substring(0, SourceKey.DIGITS)).isPresent()) {
                throw PrecedentException.usage(
                        "'%s' is not a ref. Write KEY:LINE, KEY:LINE@CHARACTER, KEY:FROM-TO, or KEY:-N for the last N entries."
                                .formatted(text));
            }
            Session session = sessions.require(text);
            Checkpoint named =
                    SourceKey.parse(text).map(history.catalog()::checkpoint).orElse(null);
            return named == null || named.key().equals(session.key())
                    ? new Whole(session)
                    : new Lines(session, named.key(), LineRange.ALL);
        }
        Session session = sessions.require(parts.group("name"));
        if (parts.group("firstFromEnd") != null) {
            int first = Integer.parseInt(parts.group("firstFromEnd"));
            int last = parts.group("lastFromEnd") == null ? 1 : Integer.parseInt(parts.group("lastFromEnd"));
            requireOrdered(last, first, text);
            return new FromEnd(session, first, last);
        }
        SourceKey source = source(parts.group("name"), session, history);
        long line = Long.parseLong(parts.group("line"));
        long last = parts.group("dash") == null
                ? line
                : parts.group("last").isEmpty() ? Long.MAX_VALUE : Long.parseLong(parts.group("last"));
        requireOrdered(line, last, text);
        return parts.group("dash") != null
                ? new Lines(session, source, new LineRange(line, last))
                : new Around(
                        session,
                        new Ref(
                                source,
                                line,
                                parts.group("offset") == null ? 0 : Integer.parseInt(parts.group("offset"))));
    }

    private static void requireOrdered(long smaller, long larger, String text) {
        if (smaller < 1 || larger < smaller) {
            throw PrecedentException.usage(
                    "'%s' names no lines. They are counted from 1, and a range runs forwards.".formatted(text));
        }
    }

    /** A key selects its source. Any other name selects the latest generation of the first transcript. */
    private static SourceKey source(String name, Session session, History history) {
        for (Checkpoint source : session.sources()) {
            if (source.key().toString().startsWith(name.toLowerCase(Locale.ROOT))
                    && !session.id().startsWith(name)) {
                return source.key();
            }
        }
        return history.newestGeneration(session.key()).key();
    }
}
