package dev.precedent.indexer.discover;

import dev.precedent.core.model.FileMark;
import dev.precedent.core.model.SourceName;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that may hold history.
 *
 * @param name null for a file outside the agents' folders, which only its content can tell
 */
public record Found(Path path, FileMark mark, @Nullable SourceName name) {}
