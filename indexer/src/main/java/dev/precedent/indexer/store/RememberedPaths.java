package dev.precedent.indexer.store;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The files and folders that were given to {@code sync}, one a line. */
public final class RememberedPaths {
    private RememberedPaths() {}

    public static List<String> of(Store store) throws IOException {
        return Disk.read(store.rememberedPaths())
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    /** The caller holds the write lock. */
    public static void add(Store store, Collection<String> paths) throws IOException {
        Set<String> all = new LinkedHashSet<>(of(store));
        if (all.addAll(paths)) {
            Disk.replace(store.rememberedPaths(), String.join("\n", all) + "\n");
        }
    }
}
