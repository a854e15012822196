/**
 * What answers are made of: excerpts and descriptions of sessions, with their text already through the gate.
 *
 * <p>Holds no Lucene type, so the command line and the library may see all of it. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.excerpt;

import org.jspecify.annotations.NullMarked;
