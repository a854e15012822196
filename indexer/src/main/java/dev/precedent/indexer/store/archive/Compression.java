package dev.precedent.indexer.store.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Isolates the archive's zstd calls, so that the native library loads only when needed. */
final class Compression {
    private static final int LEVEL = 3;

    private Compression() {}

    static ByteBuffer compress(byte[] bytes, int length) {
        byte[] compressed = new byte[(int) Zstd.compressBound(length)];
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setLevel(LEVEL).setChecksum(true);
            return ByteBuffer.wrap(
                    compressed, 0, context.compressByteArray(compressed, 0, compressed.length, bytes, 0, length));
        }
    }

    /** Returns null unless the frame decompresses to exactly this length. */
    static byte @Nullable [] decompress(ByteBuffer frame, int length) {
        byte[] content = new byte[length];
        try (ZstdDecompressCtx context = new ZstdDecompressCtx()) {
            return context.decompressByteArray(content, 0, length, frame.array(), frame.arrayOffset(), frame.limit())
                            == length
                    ? content
                    : null;
        } catch (ZstdException e) {
            return null;
        }
    }

    /** Decompresses the first frame and sets the buffer's limit to its end. Returns null on failure. */
    static byte @Nullable [] decompressFirst(ByteBuffer bytes, int maxLength) {
        if (!bytes.hasRemaining()) {
            return null;
        }
        try {
            int size = (int) Zstd.findFrameCompressedSize(bytes.array(), bytes.arrayOffset(), bytes.limit());
            long length = Zstd.getFrameContentSize(bytes.array(), bytes.arrayOffset(), bytes.limit());
            return length <= 0 || length > maxLength ? null : decompress(bytes.limit(size), (int) length);
        } catch (ZstdException e) {
            return null;
        }
    }

    /** Whether the frame has a zstd checksum, which decompression verifies. The first release wrote none. */
    static boolean hasChecksum(ByteBuffer frame) {
        return (frame.get(4) & 0b100) != 0;
    }
}
