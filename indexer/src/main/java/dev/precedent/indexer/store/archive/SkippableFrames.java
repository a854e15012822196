package dev.precedent.indexer.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Wraps text and its checksum in a frame that zstd skips. The magic number says what the text is. */
final class SkippableFrames {
    /** The size of the magic number and the length, with which a frame starts. */
    static final int PREFIX = 8;

    /** The size of the checksum, with which it ends. */
    static final int CHECKSUM = 4;

    private SkippableFrames() {}

    static ByteBuffer of(int magic, byte[] text) {
        return ByteBuffer.allocate(PREFIX + text.length + CHECKSUM)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(magic)
                .putInt(text.length + CHECKSUM)
                .put(text)
                .putInt(Frame.crc(text, text.length))
                .flip();
    }

    /** Takes the part of a frame after its prefix. Returns null if the checksum fails. */
    static @Nullable String checkedText(ByteBuffer content) {
        int length = content.limit() - CHECKSUM;
        return length < 0 || content.getInt(length) != Frame.crc(content, length)
                ? null
                : UTF_8.decode(content.slice(0, length)).toString();
    }
}
