/**
 * Syncs a store continuously.
 *
 * <p>A periodic scan of sizes and modification times finds every change; file events and polling of recent files only
 * trigger it sooner. Holds the write lock only while syncing. Stopped by a flag, never by an interrupt.
 */
@NullMarked
package dev.precedent.indexer.ingest.watch;

import org.jspecify.annotations.NullMarked;
