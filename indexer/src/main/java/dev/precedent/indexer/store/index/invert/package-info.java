/**
 * Builds a Lucene segment in bulk, several times faster than Lucene's indexing chain.
 *
 * <p>That chain hashes each token and appends to its postings, at two cache misses per token. Here tokens become term
 * numbers in a flat list, which is counting-sorted when the segment is full. Lucene handles the other fields and writes
 * the files, so the index is the same. Works in memory; not thread-safe.
 */
@NullMarked
package dev.precedent.indexer.store.index.invert;

import org.jspecify.annotations.NullMarked;
