/**
 * The store's folder layout, locks and small files, and helpers for durable writes.
 *
 * <p>Does not interpret the archive or the index, which have their own subpackages.
 */
@NullMarked
package dev.precedent.indexer.store;

import org.jspecify.annotations.NullMarked;
