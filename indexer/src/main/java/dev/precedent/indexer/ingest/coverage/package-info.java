/** Reports which files an answer covers, and which bytes were not searched. Writes nothing. */
@NullMarked
package dev.precedent.indexer.ingest.coverage;

import org.jspecify.annotations.NullMarked;
