package dev.precedent.core.model;

import java.util.Map;

/**
 * How far a file of several sessions has been read. It is stored with the file's stamp, and is only a cache.
 *
 * @param versions for the hash of each source's name, the hash of the version that is archived
 * @param bookmark the adapter's own note
 * @param offset where to resume, if the file was read only in part
 */
public record Extraction(Map<Long, Long> versions, String bookmark, long offset) {
    public static final Extraction NONE = new Extraction(Map.of(), "", 0);
}
