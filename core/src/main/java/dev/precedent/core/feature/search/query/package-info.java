/**
 * Parses a query into Lucene queries for searching and for highlighting.
 *
 * <p>Lucene's parsers reject or misread paths and flags, so the default syntax has few operators and treats all else as
 * text. Building a query reads the index's term dictionaries, and its {@code SecretFilter} may load entries.
 */
@NullMarked
package dev.precedent.core.feature.search.query;

import org.jspecify.annotations.NullMarked;
