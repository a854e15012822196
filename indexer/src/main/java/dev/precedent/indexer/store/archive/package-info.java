/**
 * Stores each source's original bytes as zstd frames, one file per source. Very long strings are shared between them.
 *
 * <p>Writes only inside the store, and reads transcripts to resolve slices and repair damage. Committed data is only
 * appended to or replaced atomically, so readers need no lock.
 */
@NullMarked
package dev.precedent.indexer.store.archive;

import org.jspecify.annotations.NullMarked;
