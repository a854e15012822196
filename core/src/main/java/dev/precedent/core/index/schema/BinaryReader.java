package dev.precedent.core.index.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BinaryWriter} wrote. */
final class BinaryReader {
    private final byte[] bytes;
    private final int end;
    private int at;

    BinaryReader(BytesRef value) {
        bytes = value.bytes;
        at = value.offset;
        end = value.offset + value.length;
    }

    long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value >>> 1 ^ -(value & 1);
            }
        }
    }

    boolean hasMore() {
        return at < end;
    }

    int integer() {
        return (int) number();
    }

    boolean flag() {
        return number() != 0;
    }

    @Nullable
    String optionalText() {
        int length = integer();
        if (length < 0) {
            return null;
        }
        at += length;
        return new String(bytes, at - length, length, UTF_8);
    }

    String text() {
        return requireNonNull(optionalText());
    }

    String rest() {
        return new String(bytes, at, end - at, UTF_8);
    }

    List<String> texts() {
        String[] values = new String[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = text();
        }
        return List.of(values);
    }

    @Nullable
    Instant time() {
        long nanos = number();
        return nanos < 0 ? null : Instant.ofEpochSecond(number(), nanos);
    }

    <E> @Nullable E optionalChoice(E[] values) {
        int index = integer();
        return index < 0 ? null : values[index];
    }

    <E> E choice(E[] values) {
        return values[integer()];
    }
}
