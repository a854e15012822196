/**
 * One moment of the index as sessions and entries, and the part of it that filters select.
 *
 * <p>Reads a Lucene reader that somebody else opened and closes. Writes nothing.
 */
@NullMarked
package dev.precedent.core.index;

import org.jspecify.annotations.NullMarked;
