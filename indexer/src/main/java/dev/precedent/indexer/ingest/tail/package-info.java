/**
 * Reads the bytes appended to a transcript since a known offset.
 *
 * <p>Opens transcripts read-only, and does not parse them. Offsets count bytes after decompression.
 */
@NullMarked
package dev.precedent.indexer.ingest.tail;

import org.jspecify.annotations.NullMarked;
