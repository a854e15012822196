/**
 * Converts entries, usage and checkpoints to Lucene documents and back.
 *
 * <p>Opens and writes no index. Any change to what these classes or the adapters produce needs a new
 * {@link dev.precedent.core.index.schema.Schema#VERSION}, which makes every store rebuild its index.
 */
@NullMarked
package dev.precedent.core.index.schema;

import org.jspecify.annotations.NullMarked;
