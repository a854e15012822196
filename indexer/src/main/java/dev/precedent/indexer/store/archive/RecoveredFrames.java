package dev.precedent.indexer.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.indexer.store.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes {@link RecoveredEntries} as skippable frames of complete lines, each with a checksum. */
final class RecoveredFrames {
    static final int MAGIC = 0x184D2A52;

    private static final int TARGET_SIZE = 1 << 20;

    private RecoveredFrames() {}

    static void write(FileChannel channel, List<String> lines) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int index = 0; index < lines.size(); index++) {
            content.writeBytes((lines.get(index) + "\n").getBytes(UTF_8));
            if (content.size() >= TARGET_SIZE || index == lines.size() - 1) {
                Disk.write(channel, SkippableFrames.of(MAGIC, content.toByteArray()));
                content.reset();
            }
        }
    }

    /** Null if the frame's content is damaged. */
    static @Nullable List<String> parse(ByteBuffer content) {
        String text = SkippableFrames.checkedText(content);
        return text == null ? null : List.of(text.split("\n", 0));
    }
}
