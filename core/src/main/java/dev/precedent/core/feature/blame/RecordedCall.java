package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;

/**
 * A tool call that may have written the code or made the commit.
 *
 * @param session the session whose transcript holds it
 * @param credited that session or, for a subagent, the one that started it
 */
record RecordedCall(EntryRow row, Step step, Session session, Session credited) {
    /** In milliseconds; 0 if unknown. */
    long time() {
        return row.clock();
    }

    boolean isDelegated() {
        return !session.equals(credited);
    }
}
