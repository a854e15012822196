/**
 * Reads a session a page at a time, with its outline, for the reader of the web page.
 *
 * <p>Loads only the entries that it returns, and redacts them. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.browse;

import org.jspecify.annotations.NullMarked;
