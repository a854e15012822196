/**
 * Selects from a session what the next agent needs to continue it. It uses no language model, and generates no text.
 *
 * <p>Reads entries. All text in a handoff is redacted, and every point has a ref.
 */
@NullMarked
package dev.precedent.core.feature.handoff;

import org.jspecify.annotations.NullMarked;
