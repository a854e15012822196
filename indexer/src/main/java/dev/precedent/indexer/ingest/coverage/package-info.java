/** States what an answer rests on: which files were searched, and which bytes were not. Writes nothing. */
@NullMarked
package dev.precedent.indexer.ingest.coverage;

import org.jspecify.annotations.NullMarked;
