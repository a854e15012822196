/**
 * The queries, one package each: a request record, its logic and its result record.
 *
 * <p>They read one snapshot of the index, and write nothing.
 */
@NullMarked
package dev.precedent.core.feature;

import org.jspecify.annotations.NullMarked;
