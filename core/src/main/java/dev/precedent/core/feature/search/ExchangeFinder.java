package dev.precedent.core.feature.search;

import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.SourceRows;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the entries related to a hit. An exchange is a prompt and everything up to the next prompt. */
final class ExchangeFinder {
    private static final int MAX_PARTNER_DISTANCE = 60;

    private final EntryReader entries;
    private final Map<SourceKey, SourceRows> bySource = new HashMap<>();

    ExchangeFinder(EntryReader entries) {
        this.entries = entries;
    }

    /** The prompt that began the entry's exchange; empty for the prompt itself. */
    Optional<EntryRow> prompt(EntryRow row) throws IOException {
        return before(row)
                .takeWhile(other -> other.turn() == row.turn())
                .filter(other -> other.role() == Role.USER)
                .findFirst();
    }

    /** The exchange's last reply, if it follows the entry. Earlier replies tend only to announce work. */
    Optional<EntryRow> finalReply(EntryRow row) throws IOException {
        return replies(row).reduce((earlier, later) -> later);
    }

    Optional<EntryRow> nextReply(EntryRow row) throws IOException {
        return replies(row).findFirst();
    }

    Optional<EntryRow> nextPrompt(EntryRow row) throws IOException {
        return after(row).filter(other -> other.role() == Role.USER).findFirst();
    }

    /** A call's result, or a result's call. */
    Optional<EntryRow> partner(EntryRow row) throws IOException {
        return (row.role() == Role.TOOL_CALL ? after(row) : before(row))
                .limit(MAX_PARTNER_DISTANCE)
                .filter(row::isPartnerOf)
                .findFirst();
    }

    private Stream<EntryRow> replies(EntryRow row) throws IOException {
        return after(row)
                .takeWhile(other -> other.turn() == row.turn())
                .filter(other -> other.role() == Role.ASSISTANT && !other.delegated());
    }

    private Stream<EntryRow> before(EntryRow row) throws IOException {
        return rows(row.source()).before(row);
    }

    private Stream<EntryRow> after(EntryRow row) throws IOException {
        return rows(row.source()).after(row);
    }

    private SourceRows rows(SourceKey source) throws IOException {
        SourceRows rows = bySource.get(source);
        if (rows == null) {
            rows = entries.walk(source);
            bySource.put(source, rows);
        }
        return rows;
    }
}
