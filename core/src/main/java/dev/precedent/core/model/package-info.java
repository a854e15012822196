/**
 * The value types that all layers share, such as sources, checkpoints, entries and filters, and helpers for hashes,
 * paths, time and limits.
 *
 * <p>The records are immutable. Only {@link dev.precedent.core.model.ProcessIdentity} reads files, under {@code /proc}.
 * Nothing opens an index; Lucene supplies only the hash function.
 */
@NullMarked
package dev.precedent.core.model;

import org.jspecify.annotations.NullMarked;
