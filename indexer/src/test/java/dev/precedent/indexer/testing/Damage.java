package dev.precedent.indexer.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What a bad disk or a careless hand does to an archive file. */
public enum Damage {
    LAST_BYTES,
    FIRST_HEADER,
    FIRST_NOTE,
    CUT,
    EMPTIED,
    DELETED;

    public void strike(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int afterNote =
                8 + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(4);
        switch (this) {
            case LAST_BYTES -> flip(file, bytes, lastData(bytes) - 5);
            case FIRST_HEADER -> flip(file, bytes, afterNote + 10);
            case FIRST_NOTE -> flip(file, bytes, 20);
            case CUT -> Files.write(file, Arrays.copyOf(bytes, lastData(bytes) - 30));
            case EMPTIED -> Files.write(file, new byte[0]);
            case DELETED -> Files.delete(file);
        }
    }

    /** The end of the last data frame, which a note may follow. */
    private static int lastData(byte[] bytes) {
        int note = new String(bytes, ISO_8859_1).lastIndexOf("{\"agent\":") - 8;
        return note > 0 && bytes[bytes.length - 5] == '}' ? note : bytes.length;
    }

    public static void flip(Path file, byte[] bytes, int at) throws IOException {
        bytes[at] ^= 4;
        Files.write(file, bytes);
    }
}
