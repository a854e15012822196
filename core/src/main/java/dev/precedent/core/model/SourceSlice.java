package dev.precedent.core.model;

import java.util.zip.CRC32C;

/**
 * Points to a part of an entry's text inside a JSON string of its source, so that the index need not store it.
 *
 * @param offset the byte offset of the string's opening quote in the source
 * @param size the string's encoded length in bytes
 * @param checksum the CRC-32C of those bytes
 * @param inString where the slice starts in the decoded and cleaned string
 * @param inText where it starts in the entry's text
 */
public record SourceSlice(long offset, int size, int checksum, int inString, int inText, int length) {
    public static int checksum(byte[] bytes, int offset, int size) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, size);
        return (int) crc.getValue();
    }
}
