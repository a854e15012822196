/**
 * Splits streams into lines, and parses JSON into a small tree with Jackson's streaming parser.
 *
 * <p>Transcript formats change, so a missing or mistyped field gives an empty value, never an exception. Nothing here
 * opens a file or depends on an agent's format.
 */
@NullMarked
package dev.precedent.core.text.json;

import org.jspecify.annotations.NullMarked;
