/**
 * Summarises a session by selecting from its text. It uses no language model, and generates no text.
 *
 * <p>Reads entries. All text in a digest is redacted, and every item has a ref.
 */
@NullMarked
package dev.precedent.core.feature.digest;

import org.jspecify.annotations.NullMarked;
