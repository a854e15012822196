/**
 * Reads an index snapshot as sessions and entries, and turns filters into queries.
 *
 * <p>The caller opens and closes the {@code IndexReader}. Nothing here writes.
 */
@NullMarked
package dev.precedent.core.index;

import org.jspecify.annotations.NullMarked;
