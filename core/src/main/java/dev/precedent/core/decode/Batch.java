package dev.precedent.core.decode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.model.Usage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a stretch of one source comes to. It is applied to the index as a whole.
 *
 * @param quotes by an entry's key, the stretches of its text that can be read from the source
 * @param stale the keys of indexed entries that are withdrawn, or that {@code entries} holds anew
 * @param resumed whether the source had records before this stretch
 */
public record Batch(
        Checkpoint checkpoint,
        AdapterState state,
        Collection<Entry> entries,
        Map<Long, List<SourceSlice>> quotes,
        Set<Long> stale,
        Collection<Usage> usage,
        boolean resumed) {

    public Batch at(Checkpoint other) {
        return new Batch(other, state, entries, quotes, stale, usage, resumed);
    }
}
