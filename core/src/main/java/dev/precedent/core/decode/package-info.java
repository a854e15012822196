/**
 * Turns a source's bytes into entries, facts and the next checkpoint.
 *
 * <p>This is where "incremental equals whole" is kept: the result depends on the bytes alone, never on where a pass
 * stopped. Reads only the stream that it is handed, writes nothing and knows nothing of Lucene. Offsets count bytes.
 */
@NullMarked
package dev.precedent.core.decode;

import org.jspecify.annotations.NullMarked;
