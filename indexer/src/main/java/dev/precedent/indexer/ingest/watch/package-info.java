/**
 * Keeps a store up to date for as long as it runs.
 *
 * <p>A periodic scan of sizes and times finds every change; file events and a poll of recent files only make it run
 * sooner. Holds the write lock only while it syncs. Stops on a flag, never by interruption.
 */
@NullMarked
package dev.precedent.indexer.ingest.watch;

import org.jspecify.annotations.NullMarked;
