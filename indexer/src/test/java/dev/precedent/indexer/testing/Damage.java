package dev.precedent.indexer.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Ways to damage an archive file. */
public enum Damage {
    LAST_BYTES,
    FIRST_HEADER,
    FIRST_METADATA,
    CUT,
    EMPTIED,
    DELETED;

    public void applyTo(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int afterMetadata =
                8 + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(4);
        switch (this) {
            case LAST_BYTES -> flip(file, bytes, lastData(bytes) - 5);
            case FIRST_HEADER -> flip(file, bytes, afterMetadata + 10);
            case FIRST_METADATA -> flip(file, bytes, 20);
            case CUT -> Files.write(file, Arrays.copyOf(bytes, lastData(bytes) - 30));
            case EMPTIED -> Files.write(file, new byte[0]);
            case DELETED -> Files.delete(file);
        }
    }

    /** The end of the last data frame, which a metadata frame may follow. */
    private static int lastData(byte[] bytes) {
        int metadata = new String(bytes, ISO_8859_1).lastIndexOf("{\"agent\":") - 8;
        return metadata > 0 && bytes[bytes.length - 5] == '}' ? metadata : bytes.length;
    }

    public static void flip(Path file, byte[] bytes, int at) throws IOException {
        bytes[at] ^= 4;
        Files.write(file, bytes);
    }
}
