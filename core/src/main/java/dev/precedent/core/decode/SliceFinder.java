package dev.precedent.core.decode;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the current record's long JSON strings in its entries' texts, and returns them as slices. */
public final class SliceFinder {
    /** Only a prefix of this length is searched for and the rest is compared once, to keep the cost linear. */
    private static final int PROBE = 48;

    private static final int MAX_STRINGS = 32;

    private List<JsonReader.LongString> strings = List.of();
    private byte[] bytes = new byte[0];
    private long base;

    SliceFinder() {}

    /** Decodes a slice from the source bytes that it points to. */
    public static String textOf(SourceSlice slice, byte[] encoded) throws IOException {
        return TextCleaner.withoutCodes(JsonReader.string(encoded))
                .substring(slice.inString(), slice.inString() + slice.length());
    }

    /** @param sourceOffset the source offset of {@code recordBytes[0]}, which may precede the record */
    void startRecord(List<JsonReader.LongString> recordStrings, byte[] recordBytes, long sourceOffset) {
        strings = recordStrings.subList(0, Math.min(MAX_STRINGS, recordStrings.size()));
        bytes = recordBytes;
        base = sourceOffset;
    }

    void endRecord() {
        strings = List.of();
    }

    /** Returns sorted slices that do not overlap. */
    List<SourceSlice> find(String text) {
        if (text.length() < JsonReader.LONG_STRING) {
            return List.of();
        }
        List<SourceSlice> slices = new ArrayList<>();
        for (JsonReader.LongString string : strings) {
            SourceSlice slice = locate(string, text);
            if (slice != null && isDisjoint(slice, slices)) {
                slices.add(slice);
            }
        }
        slices.sort(comparingInt(SourceSlice::inText));
        return slices;
    }

    /** An adapter either wraps a string in text of its own, or cuts a heading from it. */
    private @Nullable SourceSlice locate(JsonReader.LongString string, String text) {
        String clean = TextCleaner.withoutCodes(string.text());
        String bare = clean.strip();
        boolean wrapped = bare.length() <= text.length();
        String inner = wrapped ? bare : text;
        String outer = wrapped ? text : clean;
        int at = inner.length() < PROBE ? -1 : outer.indexOf(inner.substring(0, PROBE));
        if (at < 0 || !outer.startsWith(inner, at)) {
            return null;
        }
        int blanks = 0;
        while (wrapped && Character.isWhitespace(clean.charAt(blanks))) {
            blanks++;
        }
        return new SourceSlice(
                base + string.start(),
                string.size(),
                SourceSlice.checksum(bytes, string.start(), string.size()),
                wrapped ? blanks : at,
                wrapped ? at : 0,
                inner.length());
    }

    private static boolean isDisjoint(SourceSlice slice, List<SourceSlice> others) {
        for (SourceSlice other : others) {
            if (slice.inText() < other.inText() + other.length() && other.inText() < slice.inText() + slice.length()) {
                return false;
            }
        }
        return true;
    }
}
