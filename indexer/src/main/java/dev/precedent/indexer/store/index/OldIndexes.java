package dev.precedent.indexer.store.index;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Every index in a store, the current one first. Any of them may hold the last copy of some text. */
public record OldIndexes(List<OldIndex> all) implements Closeable {
    public static OldIndexes open(Store store) throws IOException {
        Path current = store.currentIndex();
        List<OldIndex> all = new ArrayList<>();
        try {
            for (Path folder : Disk.children(store.indexes())) {
                all.add(folder.equals(current) ? 0 : all.size(), OldIndex.open(folder));
            }
            return new OldIndexes(all);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(all);
            throw e;
        }
    }

    /** The first index whose checkpoint of a source has the greatest value; null if none has the source. */
    public @Nullable OldIndex withGreatest(SourceKey key, ToLongFunction<Checkpoint> value) {
        return all.stream()
                .filter(index -> index.catalog().checkpoint(key) != null)
                .max(comparingLong(index ->
                        value.applyAsLong(requireNonNull(index.catalog().checkpoint(key)))))
                .orElse(null);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(all);
    }
}
