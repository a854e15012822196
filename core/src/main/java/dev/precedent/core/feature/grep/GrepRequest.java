package dev.precedent.core.feature.grep;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search for a pattern.
 *
 * @param pattern in RE2's syntax, matched against one line at a time
 * @param context how many lines to show on either side of a matching one
 * @param perSession the most matches in one session; 0 for all
 * @param limit the most matches, or sessions if only those are wanted; 0 for all
 * @param cursor where the previous page ended
 */
public record GrepRequest(
        String pattern,
        Filters filters,
        Set<Flag> flags,
        int context,
        int perSession,
        int limit,
        @Nullable GrepCursor cursor) {
    public static final int DEFAULT_LIMIT = 100;

    public enum Flag {
        FIXED,
        IGNORE_CASE,
        WHOLE_WORDS,
        /** Scan the original records. */
        RAW,
        /** Only count the matches of each session. */
        SESSIONS
    }

    public GrepRequest {
        if (context < 0 || perSession < 0 || limit < 0) {
            throw PrecedentException.usage("-C, -m and --limit cannot be negative.");
        }
    }

    /** The first page. */
    public GrepRequest(String pattern, Filters filters, Set<Flag> flags, int context, int perSession, int limit) {
        this(pattern, filters, flags, context, perSession, limit, null);
    }

    public static GrepRequest of(String pattern, Flag... flags) {
        return new GrepRequest(pattern, Filters.NONE, Set.of(flags), 0, 0, DEFAULT_LIMIT);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }
}
