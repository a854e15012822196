/**
 * The search grammar: from what was typed to Lucene queries, and to what a passage should mark.
 *
 * <p>Lucene's own parsers reject or misread paths and flags, so this one knows few operators and takes all else as
 * text. Reads no index.
 */
@NullMarked
package dev.precedent.core.feature.search.query;

import org.jspecify.annotations.NullMarked;
