package dev.precedent.indexer.store.archive;

import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.model.Extent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Describes one compressed range of a source. It is stored as a skippable frame, which {@code zstd -dc} ignores.
 *
 * @param position where the header starts in the archive file
 * @param firstLine the line of the range's first byte
 * @param extent the source up to the range's end
 * @param contentCrc of the original bytes, to compare a source without decompressing
 * @param compressedCrc of the compressed bytes, to detect a torn write without decompressing
 */
record Frame(
        long position,
        long offset,
        long firstLine,
        int newlines,
        Extent extent,
        int contentCrc,
        int compressedLength,
        int compressedCrc) {
    static final int MAGIC = 0x184D2A50;
    static final int HEADER = 56;
    /** The maximum number of source bytes in a frame. */
    static final int CAPACITY = 4 << 20;

    /** The data of a placeholder: an empty skippable frame. */
    static ByteBuffer noData() {
        return ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0x184D2A5F)
                .putInt(0)
                .flip();
    }

    /** A frame without data for the end of a lost range. It preserves the source's length. */
    static Frame placeholder(long position, RecoveredEntries.LostRange lost, Extent extent) {
        int length = (int) Math.min(CAPACITY, lost.to() - lost.from());
        int newlines = (int) Math.min(length, lost.lastLine() - lost.firstLine());
        return new Frame(
                position, lost.to() - length, lost.lastLine() - newlines, newlines, extent, 0, noData().limit(), 0);
    }

    boolean isPlaceholder() {
        return contentCrc == 0 && compressedCrc == 0;
    }

    int length() {
        return (int) (extent.length() - offset);
    }

    long nextLine() {
        return firstLine + newlines;
    }

    long end() {
        return position + size();
    }

    long size() {
        return (long) HEADER + compressedLength;
    }

    ByteBuffer header() {
        ByteBuffer header = ByteBuffer.allocate(HEADER).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(MAGIC)
                .putInt(HEADER - 8)
                .putLong(offset)
                .putLong(firstLine)
                .putInt(length())
                .putInt(newlines);
        header.putInt(extent.head())
                .putInt(extent.tail())
                .putInt(contentCrc)
                .putInt(compressedLength)
                .putInt(compressedCrc);
        return header.putInt(crc(header, HEADER - 4)).flip();
    }

    /** Returns null if the header is invalid. */
    static @Nullable Frame parse(ByteBuffer header, long position) {
        if (header.limit() < HEADER
                || header.getInt(0) != MAGIC
                || header.getInt(HEADER - 4) != crc(header, HEADER - 4)) {
            return null;
        }
        long offset = header.getLong(8);
        int length = header.getInt(24);
        int compressedLength = header.getInt(44);
        if (offset < 0
                || length <= 0
                || length > CAPACITY
                || compressedLength <= 0
                || compressedLength > 2 * CAPACITY) {
            return null;
        }
        Extent extent = new Extent(offset + length, header.getInt(32), header.getInt(36));
        return new Frame(
                position,
                offset,
                header.getLong(16),
                header.getInt(28),
                extent,
                header.getInt(40),
                compressedLength,
                header.getInt(48));
    }

    /** Whether a damaged header still holds one of its data's two checksums. */
    static boolean hasEitherChecksum(ByteBuffer header, int contentCrc, int compressedCrc) {
        return header.getInt(40) == contentCrc || header.getInt(48) == compressedCrc;
    }

    static int crc(byte[] bytes, int length) {
        return crc(ByteBuffer.wrap(bytes), length);
    }

    static int crc(ByteBuffer bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(0, length));
        return (int) crc.getValue();
    }
}
