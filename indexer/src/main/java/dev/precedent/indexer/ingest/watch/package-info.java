/**
 * Keeps a store current for as long as it runs.
 *
 * <p>A periodic scan of sizes and times is the truth; events and a poll of recent files only make it run sooner. Writes
 * the store only through a pass, and holds the lock only for that. Stops on a flag, never by interruption.
 */
@NullMarked
package dev.precedent.indexer.ingest.watch;

import org.jspecify.annotations.NullMarked;
