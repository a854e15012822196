package dev.precedent.core.decode;

import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.ToolUse;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects the entries of one batch. It drops duplicates, and updates entries in the batch or the index. */
final class EntryBuffer {
    private final @Nullable IndexedEntries indexed;
    private final Map<Long, Entry> entries = new LinkedHashMap<>();
    private final Map<Long, Long> slots = new HashMap<>();
    private final Set<Long> stale = new HashSet<>();
    private Counts counts = Counts.ZERO;

    EntryBuffer(@Nullable IndexedEntries indexed) {
        this.indexed = indexed;
    }

    /** Returns false if the entry is a duplicate. */
    boolean add(Entry entry) {
        Entry.Identity identity = entry.identity();
        Entry same = find(identity.key());
        if (identity.slot() != 0) {
            Entry current = inSlot(identity.slot());
            if (current != null && current.identity().key() != identity.key()) {
                replace(current, current.superseded(true));
            }
            slots.put(identity.slot(), identity.key());
        }
        if (same == null) {
            entries.put(identity.key(), entry);
            counts = counts.plus(Counts.of(entry));
        } else if (same.superseded()) {
            replace(same, same.superseded(false));
        }
        return same == null;
    }

    void amend(long key, UnaryOperator<ToolUse> change) {
        Entry entry = find(key);
        if (entry != null && entry.tool() != null) {
            ToolUse changed = change.apply(entry.tool());
            if (!changed.equals(entry.tool())) {
                replace(entry, entry.with(changed));
            }
        }
    }

    /** Removes and returns an entry, if it exists. */
    @Nullable
    Entry withdraw(long key) {
        Entry entry = key == 0 ? null : find(key);
        if (entry != null) {
            entries.remove(key);
            stale.add(key);
            counts = counts.minus(Counts.of(entry));
        }
        return entry;
    }

    private void replace(Entry old, Entry amended) {
        if (entries.put(old.identity().key(), amended) == null) {
            stale.add(old.identity().key());
        }
        counts = counts.minus(Counts.of(old)).plus(Counts.of(amended));
    }

    private @Nullable Entry find(long key) {
        Entry entry = entries.get(key);
        return entry != null || indexed == null || stale.contains(key) ? entry : indexed.withKey(key);
    }

    private @Nullable Entry inSlot(long slot) {
        Long key = slots.get(slot);
        if (key != null) {
            return find(key);
        }
        Entry stored = indexed == null ? null : indexed.inSlot(slot);
        return stored == null ? null : find(stored.identity().key());
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    Set<Long> stale() {
        return stale;
    }

    /** The change to the source's counts. */
    Counts counts() {
        return counts;
    }
}
