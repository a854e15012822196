/**
 * The queries. Each package holds one query or a few related ones, with their request records, logic and result
 * records. The packages {@code excerpt} and {@code activity} hold what most of them share.
 *
 * <p>A query reads one point-in-time view of the index, and writes nothing.
 */
@NullMarked
package dev.precedent.core.feature;

import org.jspecify.annotations.NullMarked;
