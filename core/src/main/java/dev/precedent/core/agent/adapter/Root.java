package dev.precedent.core.agent.adapter;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;

/** A folder or file to scan, and the adapter that identifies the files there. */
public record Root(Path path, Adapter adapter) {
    public static List<Root> of(Adapter adapter, Path... paths) {
        return of(adapter, List.of(paths));
    }

    /** Returns a list that the caller may extend. */
    public static List<Root> of(Adapter adapter, Collection<Path> paths) {
        List<Root> roots = new ArrayList<>();
        for (Path path : new LinkedHashSet<>(paths)) {
            roots.add(new Root(path, adapter));
        }
        return roots;
    }
}
