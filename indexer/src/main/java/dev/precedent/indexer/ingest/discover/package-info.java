/**
 * Finds transcripts on disk, and detects their formats and repositories.
 *
 * <p>Writes nothing. A scan reads only file names and attributes.
 */
@NullMarked
package dev.precedent.indexer.ingest.discover;

import org.jspecify.annotations.NullMarked;
