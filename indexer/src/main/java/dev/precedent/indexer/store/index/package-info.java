/**
 * Opens the Lucene index for reading, for writing, or with an in-memory overlay.
 *
 * <p>Writes only under the store's {@code index} folder, and does not decide what is indexed. Never interrupt a thread
 * that uses these classes: that closes the index's files.
 */
@NullMarked
package dev.precedent.indexer.store.index;

import org.jspecify.annotations.NullMarked;
