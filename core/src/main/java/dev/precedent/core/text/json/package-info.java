/**
 * A small, forgiving view of JSON on top of Jackson's streaming parser.
 *
 * <p>Transcripts drift, so asking for something that is absent or of another type gives an empty value, never an
 * exception. Knows no agent's format and touches no file.
 */
@NullMarked
package dev.precedent.core.text.json;

import org.jspecify.annotations.NullMarked;
