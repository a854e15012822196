/**
 * Finds the transcripts on disk, and what else the machine tells about them.
 *
 * <p>May list folders and read files; writes nothing. A scan looks only at names, sizes and times.
 */
@NullMarked
package dev.precedent.indexer.ingest.discover;

import org.jspecify.annotations.NullMarked;
