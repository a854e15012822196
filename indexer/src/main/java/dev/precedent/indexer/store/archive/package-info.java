/**
 * The record: each source's original bytes, as zstd frames in a file of its own.
 *
 * <p>May write under the store's {@code archive} folder. Knows nothing of what the bytes mean, of Lucene or of the
 * transcripts on disk. Files are only appended to or replaced whole, so a reader needs no lock.
 */
@NullMarked
package dev.precedent.indexer.store.archive;

import org.jspecify.annotations.NullMarked;
