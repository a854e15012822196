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
 * The result of decoding a range of one source. It is applied to the index atomically.
 *
 * @param slices the slices of each entry's text that can be read from the source, by entry key
 * @param stale the keys of indexed entries to delete; {@code entries} may hold their new versions
 * @param resumed whether the source had records before this range
 */
public record Batch(
        Checkpoint checkpoint,
        AdapterState state,
        Collection<Entry> entries,
        Map<Long, List<SourceSlice>> slices,
        Set<Long> stale,
        Collection<Usage> usage,
        boolean resumed) {

    public Batch at(Checkpoint other) {
        return new Batch(other, state, entries, slices, stale, usage, resumed);
    }
}
