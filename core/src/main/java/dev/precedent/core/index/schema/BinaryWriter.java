package dev.precedent.core.index.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.text.Unicode;
import java.time.Instant;
import java.util.Collection;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** Writes the compact binary values that the index stores. {@link BinaryReader} reads them in the same order. */
final class BinaryWriter {
    private final BytesRefBuilder bytes = new BytesRefBuilder();

    BinaryWriter number(long value) {
        long rest = BitUtil.zigZagEncode(value);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes.append((byte) (rest | 0x80));
        }
        bytes.append((byte) rest);
        return this;
    }

    BinaryWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    BinaryWriter text(@Nullable String value) {
        if (value == null) {
            return number(-1);
        }
        byte[] utf8 = Unicode.wellFormed(value).getBytes(UTF_8);
        number(utf8.length);
        bytes.append(utf8, 0, utf8.length);
        return this;
    }

    /** Ends the value with text that has no length prefix. It must have no unpaired surrogate. */
    BytesRef finish(String rest) {
        byte[] utf8 = rest.getBytes(UTF_8);
        bytes.append(utf8, 0, utf8.length);
        return bytes.get();
    }

    BinaryWriter texts(Collection<String> values) {
        number(values.size());
        for (String value : values) {
            text(value);
        }
        return this;
    }

    BinaryWriter time(@Nullable Instant value) {
        return value == null ? number(-1) : number(value.getNano()).number(value.getEpochSecond());
    }

    /** Writes the ordinal, so reordering an enum needs a new {@link Schema#VERSION}. */
    @SuppressWarnings("EnumOrdinal")
    BinaryWriter choice(@Nullable Enum<?> value) {
        return number(value == null ? -1 : value.ordinal());
    }

    BytesRef finish() {
        return bytes.get();
    }
}
