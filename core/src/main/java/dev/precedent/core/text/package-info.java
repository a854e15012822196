/**
 * Analyses code and prose: tokens, word forms, sentences and fingerprints. It also shortens text for lists.
 *
 * <p>Words are indexed in lower case and not stemmed. Queries are expanded with word forms instead, which keeps phrases
 * and prefixes exact and indexing cheap. Nothing here reads files; offsets count UTF-16 units.
 */
@NullMarked
package dev.precedent.core.text;

import org.jspecify.annotations.NullMarked;
