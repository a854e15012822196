package dev.precedent.core.model;

import java.util.zip.CRC32C;

/**
 * A stretch of an entry's text that is part of a JSON string in its source, and so need not be kept a second time.
 *
 * @param offset where the string's opening quotation mark stands in the source
 * @param size the string's bytes as they are written there
 * @param checksum their CRC-32C
 * @param inString where the stretch starts in the string, once that is decoded and cleaned
 * @param inText where it starts in the entry's text
 */
public record SourceSlice(long offset, int size, int checksum, int inString, int inText, int length) {
    public static int checksum(byte[] bytes, int offset, int size) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, size);
        return (int) crc.getValue();
    }
}
