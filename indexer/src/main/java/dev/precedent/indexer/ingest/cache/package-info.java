/**
 * What is kept between the steps of one operation, or between the queries of a process that stays: the open index, and
 * the list of transcripts.
 *
 * <p>None of it may change an answer. Reads the store and the transcripts' folders; writes only an empty file in the
 * store, which it removes at once.
 */
@NullMarked
package dev.precedent.indexer.ingest.cache;

import org.jspecify.annotations.NullMarked;
