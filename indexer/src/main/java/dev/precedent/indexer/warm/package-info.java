/**
 * What a process that stays keeps between its queries: the open index, and the list of transcripts.
 *
 * <p>None of it may change an answer. Reads the store and the transcripts' folders; writes only an empty file in the
 * store, which it removes at once. Threads share every class here.
 */
@NullMarked
package dev.precedent.indexer.warm;

import org.jspecify.annotations.NullMarked;
