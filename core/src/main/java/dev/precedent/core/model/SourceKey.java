package dev.precedent.core.model;

import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Identifies a source with forty bits, written as ten hex digits. */
public record SourceKey(long bits) implements Comparable<SourceKey> {
    public static final int DIGITS = 10;

    /** Depends only on the agent, name and generation, so it is the same at any path and in any store. */
    public static SourceKey of(SourceName name, int ordinal) {
        return new SourceKey(Hashes.of(name.agent() + "\n" + name.name() + "\n" + ordinal) >>> 24);
    }

    public static Optional<SourceKey> parse(String text) {
        if (text.length() != DIGITS) {
            return Optional.empty();
        }
        for (int i = 0; i < DIGITS; i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(new SourceKey(Long.parseLong(text, 16)));
    }

    @Override
    public int compareTo(SourceKey other) {
        return Long.compare(bits, other.bits);
    }

    @Override
    public String toString() {
        return Long.toHexString(bits | 1L << 40).substring(1);
    }

    /** The generated methods are slow until they are compiled, and a query puts every key in a map. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceKey key && key.bits == bits;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits);
    }
}
