/**
 * The one routine that brings a store up to date, for {@code sync}, {@code watch} and the catch-up before a query.
 *
 * <p>A pass is a series of rounds. Each scans the disk, gives every changed source one turn, and commits. A turn copies
 * new bytes to the archive, makes them durable, and indexes them from there. May read transcripts, and write the store
 * while it holds the lock.
 */
@NullMarked
package dev.precedent.indexer.ingest.sync;

import org.jspecify.annotations.NullMarked;
