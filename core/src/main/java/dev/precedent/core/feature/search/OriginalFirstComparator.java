package dev.precedent.core.feature.search;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Role;
import java.util.Comparator;

/** Orders the copies of an entry, with the one that a hit should cite first. */
record OriginalFirstComparator(History history) implements Comparator<EntryRow> {
    @Override
    public int compare(EntryRow one, EntryRow other) {
        Checkpoint first = history.checkpoint(one.source());
        Checkpoint second = history.checkpoint(other.source());
        if (first.source().name().equals(second.source().name())
                && first.source().ordinal() != second.source().ordinal()) {
            return Integer.compare(second.source().ordinal(), first.source().ordinal());
        }
        Session firstSession = history.sessions().of(one.source());
        Session secondSession = history.sessions().of(other.source());
        int order = Boolean.compare(secondSession.isOwn(), firstSession.isOwn());
        order = order != 0 ? order : Boolean.compare(isRelayed(one), isRelayed(other));
        order = order != 0 ? order : Boolean.compare(one.delegated(), other.delegated());
        order = order != 0
                ? order
                : Boolean.compare(
                        first.source().name().side(), second.source().name().side());
        order = order != 0
                ? order
                : Boolean.compare(
                        !firstSession.transcripts().contains(first),
                        !secondSession.transcripts().contains(second));
        order = order != 0 ? order : history.sessions().compareOriginality(firstSession, secondSession);
        order = order != 0 ? order : one.source().compareTo(other.source());
        return order != 0 ? order : Long.compare(one.sortKey(), other.sortKey());
    }

    /** A subagent's own entry sorts before its parent's copy. */
    private static boolean isRelayed(EntryRow row) {
        return row.role() == Role.TOOL_RESULT || (row.delegated() && row.role() != Role.ASSISTANT);
    }
}
