package dev.precedent.indexer.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;

/** The only class that writes or reads zstd frames, so that a command which does neither never loads the library. */
final class Compression {
    private static final int LEVEL = 2;

    private Compression() {}

    static ByteBuffer pack(byte[] bytes, int length) {
        byte[] packed = new byte[(int) Zstd.compressBound(length)];
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setLevel(LEVEL);
            return ByteBuffer.wrap(packed, 0, context.compressByteArray(packed, 0, packed.length, bytes, 0, length));
        }
    }

    /** Whether the frame held exactly as many bytes as {@code content} does. */
    static boolean unpack(ByteBuffer frame, byte[] content) {
        byte[] packed = new byte[frame.remaining()];
        frame.get(packed);
        try (ZstdDecompressCtx context = new ZstdDecompressCtx()) {
            return context.decompressByteArray(content, 0, content.length, packed, 0, packed.length) == content.length;
        } catch (ZstdException notAFrame) {
            return false;
        }
    }
}
