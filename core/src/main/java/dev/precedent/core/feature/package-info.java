/**
 * The queries, one package each: a request record, its logic and its result record. The packages {@code excerpt} and
 * {@code activity} hold what they share.
 *
 * <p>A query reads one point-in-time view of the index, and writes nothing.
 */
@NullMarked
package dev.precedent.core.feature;

import org.jspecify.annotations.NullMarked;
