/**
 * Caches the open index and the file listing, within one call or across the queries of a long-running process.
 *
 * <p>Caching must not change any answer. Writes only an empty cookie file in the store, and deletes it at once.
 */
@NullMarked
package dev.precedent.indexer.ingest.cache;

import org.jspecify.annotations.NullMarked;
