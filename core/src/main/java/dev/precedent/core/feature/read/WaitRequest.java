package dev.precedent.core.feature.read;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Block until a session has new entries.
        Gives up after --timeout seconds, and exits 1 if none arrived.
        """, footer = """
        Example:
          precedent wait a1b2c3d4e5 --role assistant --match 'tests pass' --timeout 600
        """)
public record WaitRequest(
        @Param(
                positional = true,
                required = true,
                label = "SESSION",
                help = "A key, an id, a prefix of either, or a title.")
        String session,

        Filters filters,

        @Param(label = "REGEX", help = "What an entry must match.") @Nullable
        String match,

        @Param(defaultValue = "1", min = 1, help = "How many entries to wait for (default: 1).")
        int count,

        @Param(
                help =
                        "Wait until the agent that wake started has ended, and show its last reply. Exits 1 if it failed.")
        boolean ended) {
    public WaitRequest {
        if (ended && (match != null || count > 1)) {
            throw PrecedentException.usage(spell -> "%s excludes %s and %s. Give one."
                    .formatted(spell.apply("ended"), spell.apply("match"), spell.apply("count")));
        }
    }
}
