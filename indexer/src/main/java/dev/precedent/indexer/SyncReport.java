package dev.precedent.indexer;

import java.util.List;

/**
 * What a sync did.
 *
 * @param bytesRead the new bytes, after decompression
 * @param unrecognised the files among those named that are of no known format
 */
public record SyncReport(int filesRead, long bytesRead, long entriesAdded, List<String> unrecognised) {}
