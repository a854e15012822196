package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Newlines;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Rebuilds a damaged frame header from the data after it, if a checksum proves that data intact. */
final class HeaderRecovery {
    private HeaderRecovery() {}

    /** Skips a file with a recorded loss, since its frames need not be contiguous. */
    static void run(ArchiveFile file) throws IOException {
        for (int index = 0; !file.hasRecordedLoss() && index <= file.frames.size(); index++) {
            Frame previous = index == 0 ? null : file.frames.get(index - 1);
            Frame next = index == file.frames.size() ? null : file.frames.get(index);
            long offset = previous == null ? 0 : previous.extent().length();
            Frame recovered = next != null && next.offset() == offset ? null : recover(file, previous);
            if (recovered != null
                    && (next == null
                            || (recovered.end() <= next.position()
                                    && recovered.extent().length() <= next.offset()))) {
                Disk.write(file.channel.position(recovered.position()), recovered.header());
                file.channel.force(true);
                file.scan();
            }
        }
    }

    private static @Nullable Frame recover(ArchiveFile file, @Nullable Frame previous) throws IOException {
        long position = file.firstUnreadableAfter(previous);
        long available = file.channel.size() - position - Frame.HEADER;
        ByteBuffer header = file.read(position, Frame.HEADER);
        if (available <= 0 || Frame.parse(header, position) != null) {
            return null;
        }
        ByteBuffer compressed = file.read(position + Frame.HEADER, (int) Math.min(available, 2 * Frame.CAPACITY));
        byte[] content = Compression.decompressFirst(compressed, Frame.CAPACITY);
        if (content == null) {
            return null;
        }
        int contentCrc = Frame.crc(content, content.length);
        int compressedCrc = Frame.crc(compressed, compressed.limit());
        if (!Compression.hasChecksum(compressed) && !Frame.hasEitherChecksum(header, contentCrc, compressedCrc)) {
            return null;
        }
        long offset = previous == null ? 0 : previous.extent().length();
        return new Frame(
                position,
                offset,
                previous == null ? 1 : previous.nextLine(),
                Newlines.count(content, 0, content.length),
                extent(file, offset, content),
                contentCrc,
                compressed.limit(),
                compressedCrc);
    }

    private static Extent extent(ArchiveFile file, long offset, byte[] content) throws IOException {
        long length = offset + content.length;
        Source source = file.source();
        if (source != null && source.name().format() == SourceName.Format.SNAPSHOT) {
            return new Extent(length, 0, 0);
        }
        int size = (int) Math.min(Extent.WINDOW, length);
        return new Extent(
                length, checksum(file, offset, content, 0, size), checksum(file, offset, content, length - size, size));
    }

    /** Checksums a source range. Bytes before {@code offset} come from the file, the rest from {@code content}. */
    private static int checksum(ArchiveFile file, long offset, byte[] content, long from, int size) throws IOException {
        byte[] window = new byte[size];
        int archived = Math.clamp(offset - from, 0, size);
        file.read(from, gap -> {}).readNBytes(window, 0, archived);
        System.arraycopy(content, (int) Math.max(0, from - offset), window, archived, size - archived);
        return Frame.crc(window, size);
    }
}
