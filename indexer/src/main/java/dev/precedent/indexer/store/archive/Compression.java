package dev.precedent.indexer.store.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Isolates the archive's zstd calls, so that the native library loads only when needed. */
final class Compression {
    private static final int LEVEL = 2;

    private Compression() {}

    static ByteBuffer compress(byte[] bytes, int length) {
        byte[] compressed = new byte[(int) Zstd.compressBound(length)];
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setLevel(LEVEL).setChecksum(true);
            return ByteBuffer.wrap(
                    compressed, 0, context.compressByteArray(compressed, 0, compressed.length, bytes, 0, length));
        }
    }

    /** Returns whether the frame decompressed to exactly {@code content.length} bytes. */
    static boolean decompress(ByteBuffer frame, byte[] content) {
        byte[] compressed = new byte[frame.remaining()];
        frame.get(compressed);
        try (ZstdDecompressCtx context = new ZstdDecompressCtx()) {
            return context.decompressByteArray(content, 0, content.length, compressed, 0, compressed.length)
                    == content.length;
        } catch (ZstdException e) {
            return false;
        }
    }

    /** Decompresses the first frame and sets the buffer's limit to its end. Returns null on failure. */
    static byte @Nullable [] decompressFirst(ByteBuffer bytes, int maxLength) {
        byte[] compressed = new byte[bytes.limit()];
        bytes.get(0, compressed);
        try {
            int size = (int) Zstd.findFrameCompressedSize(compressed);
            long length = Zstd.getFrameContentSize(compressed);
            byte[] content = new byte[length > maxLength ? 0 : (int) Math.max(0, length)];
            return content.length > 0 && decompress(bytes.limit(size).duplicate(), content) ? content : null;
        } catch (ZstdException e) {
            return null;
        }
    }

    /** Whether the frame has a zstd checksum, which decompression verifies. The first release wrote none. */
    static boolean hasChecksum(ByteBuffer frame) {
        return (frame.get(4) & 0b100) != 0;
    }
}
