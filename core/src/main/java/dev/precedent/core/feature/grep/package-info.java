/**
 * Finds a pattern in every entry, or in every original record, in time linear in the text.
 *
 * <p>Reads stored text, and for raw records whatever {@link dev.precedent.core.index.OriginalRecords} it is handed. Writes
 * nothing.
 */
@NullMarked
package dev.precedent.core.feature.grep;

import org.jspecify.annotations.NullMarked;
