/**
 * The Precedent library. Start at {@link dev.precedent.Precedent}.
 *
 * <p>The types of this package stay compatible in every later release. Its subpackages are internal, even where their
 * classes are public, and change without notice.
 */
@NullMarked
package dev.precedent;

import org.jspecify.annotations.NullMarked;
