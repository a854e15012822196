/**
 * Text analysis for code and prose alike.
 *
 * <p>The index holds words as they were written, in lower case. Word forms are added to the query instead, which keeps
 * phrases and prefixes exact and indexing cheap. Touches no file; offsets count UTF-16 units.
 */
@NullMarked
package dev.precedent.core.text;

import org.jspecify.annotations.NullMarked;
