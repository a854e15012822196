/**
 * Precedent as a library. Start at {@link dev.precedent.Precedent}.
 *
 * <p>The types of this package keep working in every later release. Every package below it is internal: its classes are
 * public only to each other, and change without notice.
 */
@NullMarked
package dev.precedent;

import org.jspecify.annotations.NullMarked;
