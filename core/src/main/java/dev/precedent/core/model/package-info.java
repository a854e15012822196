/**
 * The values that history is made of: sources, entries, sessions and what is known about them.
 *
 * <p>Everything here is immutable and touches neither the disk nor Lucene.
 */
@NullMarked
package dev.precedent.core.model;

import org.jspecify.annotations.NullMarked;
