package dev.precedent.indexer;

import java.util.List;

/**
 * The result of a sync.
 *
 * @param bytesRead the new bytes, after decompression
 * @param unrecognised the given files whose format is unknown
 */
public record SyncReport(int filesRead, long bytesRead, long entriesAdded, List<String> unrecognised) {}
