/**
 * Reads what a transcript has gained since a known point.
 *
 * <p>May open transcripts, read-only. Writes nothing and knows nothing of JSON, Lucene or the archive. Offsets count
 * bytes after decompression.
 */
@NullMarked
package dev.precedent.indexer.ingest.tail;

import org.jspecify.annotations.NullMarked;
