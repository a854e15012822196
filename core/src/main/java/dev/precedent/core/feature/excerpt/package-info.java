/**
 * The redacted excerpts and session summaries that results are made of, and the code that builds them.
 *
 * <p>Uses no Lucene type, so the command line and the library may depend on it. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.excerpt;

import org.jspecify.annotations.NullMarked;
