/**
 * Finds a pattern in every entry, or in every original record, in time linear in the text.
 *
 * <p>Reads stored text, and for raw records whatever {@link dev.precedent.core.history.Originals} it is handed. Writes
 * nothing.
 */
@NullMarked
package dev.precedent.core.grep;

import org.jspecify.annotations.NullMarked;
