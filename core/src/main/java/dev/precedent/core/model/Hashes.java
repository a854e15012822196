package dev.precedent.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.lucene.util.StringHelper;

/** Computes the 64-bit hash for all keys. Refs are derived from it, so it must never change. */
public final class Hashes {
    private Hashes() {}

    public static long of(byte[] bytes, int offset, int length) {
        return StringHelper.murmurhash3_x64_128(bytes, offset, length, 0)[0];
    }

    public static long of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return of(bytes, 0, bytes.length);
    }

    public static long of(String scope, String text) {
        return of(scope) * 0x9E3779B97F4A7C15L + of(text);
    }
}
