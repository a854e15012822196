/**
 * Opens the Lucene index to read it, to write it, or to add to it in memory only.
 *
 * <p>May write under the store's {@code index} folder. Decides nothing about what is indexed. No thread that uses these
 * classes may be interrupted, since that closes the index's files.
 */
@NullMarked
package dev.precedent.indexer.store.index;

import org.jspecify.annotations.NullMarked;
