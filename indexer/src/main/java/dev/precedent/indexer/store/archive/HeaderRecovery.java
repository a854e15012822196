package dev.precedent.indexer.store.archive;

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
        String piece = SharedPieces.nameIn(compressed);
        if (piece != null) {
            compressed.limit(SharedPieces.REFERENCE_SIZE);
        }
        byte[] content =
                piece != null ? file.shared.read(piece) : Compression.decompressFirst(compressed, Frame.CAPACITY);
        if (content == null) {
            return null;
        }
        int contentCrc = Frame.crc(content, content.length);
        int compressedCrc = Frame.crc(compressed, compressed.limit());
        if (piece == null
                && !Compression.hasChecksum(compressed)
                && !Frame.hasEitherChecksum(header, contentCrc, compressedCrc)) {
            return null;
        }
        long offset = previous == null ? 0 : previous.extent().length();
        return new Frame(
                position,
                offset,
                previous == null ? 1 : previous.nextLine(),
                Newlines.count(content, 0, content.length),
                file.extentWith(offset, content),
                contentCrc,
                compressed.limit(),
                compressedCrc);
    }
}
