/**
 * The value types that all layers share, such as sources, checkpoints, entries and filters, and helpers for hashes,
 * paths, time and limits.
 *
 * <p>The records are immutable. Nothing here opens a file or an index; Lucene supplies only the hash function.
 */
@NullMarked
package dev.precedent.core.model;

import org.jspecify.annotations.NullMarked;
