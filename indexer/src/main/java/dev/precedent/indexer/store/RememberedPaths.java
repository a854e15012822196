package dev.precedent.indexer.store;

import dev.precedent.core.model.Gap;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads and extends the list of paths that were given to {@code sync}. */
public final class RememberedPaths {
    private RememberedPaths() {}

    public static List<String> of(Store store) throws IOException {
        return lines(store).stream().filter(RememberedPaths::isPath).toList();
    }

    /** Reports the first invalid line as a gap, since the history under it is no longer scanned. */
    public static List<Gap> damage(Store store) throws IOException {
        List<String> lines = lines(store);
        return IntStream.range(0, lines.size())
                .filter(index -> !lines.get(index).isBlank() && !isPath(lines.get(index)))
                .limit(1)
                .mapToObj(index -> new Gap(
                        store.rememberedPaths().toString(),
                        Gap.Reason.UNREADABLE,
                        0,
                        index + 1,
                        "this line is no path"))
                .toList();
    }

    private static List<String> lines(Store store) throws IOException {
        return Disk.read(store.rememberedPaths()).lines().toList();
    }

    public static boolean isPath(String line) {
        try {
            return Path.of(line).isAbsolute();
        } catch (InvalidPathException invalid) {
            return false;
        }
    }

    /** The caller holds the write lock. */
    public static void add(Store store, Collection<String> paths) throws IOException {
        Set<String> all = new LinkedHashSet<>(lines(store));
        if (all.addAll(paths)) {
            Disk.replace(store.rememberedPaths(), String.join("\n", all) + "\n");
        }
    }
}
