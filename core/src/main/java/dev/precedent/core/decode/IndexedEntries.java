package dev.precedent.core.decode;

import dev.precedent.core.model.Entry;
import org.jspecify.annotations.Nullable;

/** Looks up the entries that a source already has in the index. */
public interface IndexedEntries {
    @Nullable
    Entry withKey(long key);

    /** The current version of a text that is changed in place. */
    @Nullable
    Entry inSlot(long slot);
}
