/**
 * Decodes a source's bytes into entries, session metadata and the next checkpoint.
 *
 * <p>Decoding a source in several batches must give the same result as decoding it in one. The package reads only the
 * stream that it is given, and uses no index. Source offsets count bytes.
 */
@NullMarked
package dev.precedent.core.decode;

import org.jspecify.annotations.NullMarked;
