/**
 * The store's folder: its layout, its locks and its small files.
 *
 * <p>May write inside the store and nowhere else. Folders are private to their owner, as are files. Knows nothing of
 * what the archive and the index hold.
 */
@NullMarked
package dev.precedent.indexer.store;

import org.jspecify.annotations.NullMarked;
