package dev.precedent.indexer.store;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Checkpoint;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lists the project folders of the history that are on this machine, since some agents keep their files there. Only a cache. */
public final class KnownProjects {
    private KnownProjects() {}

    public static List<Path> of(Store store) throws IOException {
        return Disk.read(file(store))
                .lines()
                .filter(RememberedPaths::isPath)
                .map(Path::of)
                .toList();
    }

    /** Returns whether the list has changed. The caller holds the write lock. */
    public static boolean update(Store store, Catalog catalog) throws IOException {
        Set<String> recorded = new HashSet<>();
        for (Checkpoint source : catalog.checkpoints()) {
            Optional.ofNullable(source.project()).ifPresent(recorded::add);
            Optional.ofNullable(source.source().checkout()).map(Checkout::main).ifPresent(recorded::add);
        }
        String text = recorded.stream()
                .filter(folder ->
                        RememberedPaths.isPath(folder) && folder.lines().count() == 1 && new File(folder).isDirectory())
                .sorted()
                .map(folder -> folder + "\n")
                .collect(joining());
        boolean changed = !text.equals(Disk.read(file(store)));
        if (changed) {
            Disk.replace(file(store), text);
        }
        return changed;
    }

    private static Path file(Store store) {
        return store.folder().resolve("projects");
    }
}
