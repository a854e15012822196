/**
 * Estimates what a response cost, from a table of list prices.
 *
 * <p>Reads only its own resource, {@code prices.txt}. Prices are applied when a query runs, and never stored.
 */
@NullMarked
package dev.precedent.core.price;

import org.jspecify.annotations.NullMarked;
