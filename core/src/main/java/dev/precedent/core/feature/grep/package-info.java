/**
 * Finds a pattern in every entry, or in every original record, in time linear in the text.
 *
 * <p>Reads stored text, and for {@code --raw} the {@link dev.precedent.core.index.OriginalRecords}. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.grep;

import org.jspecify.annotations.NullMarked;
