/** Moves transcripts into the store: discovers, tails, archives and indexes them. Transcripts are only read. */
@NullMarked
package dev.precedent.indexer.ingest;

import org.jspecify.annotations.NullMarked;
