package dev.precedent.indexer.ingest.discover;

import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.SourceName;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that may hold history.
 *
 * @param name null outside the agents' folders, where the content determines it
 */
public record DiscoveredFile(
        Path path, FileStamp stamp, @Nullable SourceName name) {}
