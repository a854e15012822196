package dev.precedent.cli.server;

/** What a server synced while it ran. */
public record SyncTotals(long filesRead, long bytesRead, long entriesAdded) {}
