/**
 * How entries, usage and checkpoints become Lucene documents, and come back.
 *
 * <p>Builds and reads documents but opens and writes no index. Any change to what these classes or the adapters
 * produce needs a new {@link dev.precedent.core.index.schema.Schema#VERSION}, which makes every store rebuild its index.
 */
@NullMarked
package dev.precedent.core.index.schema;

import org.jspecify.annotations.NullMarked;
