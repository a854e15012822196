package dev.precedent.core.search;

import dev.precedent.core.history.Entries;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.schema.Row;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds how an exchange ended. */
final class Replies {
    private final Entries entries;
    private final Map<SourceKey, Map<Long, Row>> lastByTurn = new HashMap<>();

    Replies(Entries entries) {
        this.entries = entries;
    }

    /** The exchange's last reply, if that comes after the entry. Earlier ones only announce work. */
    @Nullable
    Row after(Row row) throws IOException {
        Map<Long, Row> replies = lastByTurn.get(row.source());
        if (replies == null) {
            replies = new HashMap<>();
            for (Row other : entries.rowsOf(row.source())) {
                if (other.role() == Role.ASSISTANT && !other.delegated() && !other.superseded()) {
                    replies.put(other.turn(), other);
                }
            }
            lastByTurn.put(row.source(), replies);
        }
        Row reply = replies.get(row.turn());
        return reply != null && reply.place() > row.place() ? reply : null;
    }
}
