package dev.precedent.indexer.discover;

import dev.precedent.core.model.Gap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one scan saw.
 *
 * @param files by their paths
 * @param unreadable the folders that could not be listed
 */
public record Listing(List<Path> roots, List<Path> folders, Map<String, Found> files, List<Blocked> unreadable) {
    /** A folder that could not be listed, with its agent if that is known. */
    public record Blocked(@Nullable String agent, Gap gap) {}

    public static Listing empty() {
        return new Listing(new ArrayList<>(), new ArrayList<>(), new HashMap<>(), new ArrayList<>());
    }
}
