/**
 * Shows the conversation around a ref, or a range of a session, within a budget of characters. Also prints original
 * records, and collects new entries for {@code wait}.
 *
 * <p>A window selects entries by their doc values and loads text only for those that it shows, so large sessions are
 * cheap to read. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.read;

import org.jspecify.annotations.NullMarked;
