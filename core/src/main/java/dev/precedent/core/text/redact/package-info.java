/**
 * Redacts secrets and escapes control characters. All transcript text passes through it before it is shown.
 *
 * <p>Secrets are searched for around a passage before it is cut, so that a cut does not expose half of one.
 */
@NullMarked
package dev.precedent.core.text.redact;

import org.jspecify.annotations.NullMarked;
