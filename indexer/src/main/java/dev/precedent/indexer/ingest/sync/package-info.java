/**
 * Brings a store up to date, for {@code sync}, {@code watch} and the catch-up before a query.
 *
 * <p>A run is a series of batches. Each scans the disk, runs one task per changed source, and commits. A task appends
 * new bytes to the archive, fsyncs them and indexes them. Writing the store requires its write lock.
 */
@NullMarked
package dev.precedent.indexer.ingest.sync;

import org.jspecify.annotations.NullMarked;
