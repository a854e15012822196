/**
 * Builds a Lucene segment from much text at once, several times faster than Lucene's own indexing chain.
 *
 * <p>That chain hashes every word and appends to its postings at once, missing the processor's cache twice a word. Here
 * words become numbers in one flat list, which is sorted by counting when the segment is full. Lucene does all the rest,
 * and writes the files: the index is the same either way. Works in memory only, and each object belongs to one thread.
 */
@NullMarked
package dev.precedent.indexer.store.index.invert;

import org.jspecify.annotations.NullMarked;
