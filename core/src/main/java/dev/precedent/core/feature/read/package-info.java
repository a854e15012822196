/**
 * Shows the conversation around a ref, or a stretch of a session, within a budget of characters.
 *
 * <p>Chooses entries by their doc values and loads the text only of those that fit, so a session's size does not
 * matter. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.read;

import org.jspecify.annotations.NullMarked;
