package dev.precedent.core.feature.read;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to read.
 *
 * @param targets refs, sessions, or sessions with a range of lines
 * @param context how many entries to show on either side of a ref; by default its exchange
 * @param tail how many entries to show from the end of a session
 * @param maxCharacters the budget of the whole reading; 0 for none
 * @param messagesFirst whether tool calls may be passed over to reach the messages of a range, or the reply to a prompt
 */
public record ReadRequest(
        List<String> targets,
        Filters filters,
        @Nullable Integer context,
        @Nullable Integer tail,
        Set<Detail> details,
        int maxCharacters,
        boolean messagesFirst) {
    public static final int DEFAULT_CHARACTERS = 6000;

    /** What the compact view leaves out. */
    public enum Detail {
        /** Entries are cut only by the budget. */
        FULL,
        /** Tool results, and the whole of each call. */
        TOOLS,
        THINKING
    }

    public ReadRequest {
        if (targets.isEmpty()) {
            throw PrecedentException.usage(
                    "Name what to read: a ref from a search, such as a1b2c3d4e5:212, or a session.");
        }
        if ((context != null && context < 0) || (tail != null && tail < 1) || maxCharacters < 0) {
            throw PrecedentException.usage("-C and --max-chars cannot be negative, and --tail must be 1 or more.");
        }
    }

    public static ReadRequest of(String target) {
        return new ReadRequest(List.of(target), Filters.NONE, null, null, Set.of(), DEFAULT_CHARACTERS, false);
    }

    public ReadRequest within(int characters) {
        return new ReadRequest(targets, filters, context, tail, details, characters, messagesFirst);
    }

    /** Whether tool calls are shown by their opening alone. */
    public boolean abridgesCalls() {
        return !wants(Detail.TOOLS) && !wants(Detail.FULL);
    }

    boolean wants(Detail detail) {
        return details.contains(detail);
    }
}
