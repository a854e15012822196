/**
 * The one gate through which recorded text leaves: it masks secrets and shows control characters harmlessly.
 *
 * <p>Works on strings alone. Secrets are looked for around a passage before it is cut, so a cut never exposes half of
 * one.
 */
@NullMarked
package dev.precedent.core.text.redact;

import org.jspecify.annotations.NullMarked;
