package dev.precedent.core.decode;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the long strings of the current record in the texts that an adapter makes of it. */
public final class SliceFinder {
    /** Only so much is searched for, and the rest compared once, so that no text makes the search slow. */
    private static final int PROBE = 48;

    private static final int MOST_STRINGS = 32;

    private List<JsonReader.LongString> strings = List.of();
    private byte[] bytes = new byte[0];
    private long base;

    SliceFinder() {}

    /** The text that a quote stands for, given the bytes that it names. */
    public static String textOf(SourceSlice quote, byte[] written) throws IOException {
        return TextCleaner.withoutCodes(JsonReader.string(written))
                .substring(quote.inString(), quote.inString() + quote.length());
    }

    /** @param sourceOffset that of the first of {@code recordBytes}, which may lie before the record */
    void enter(List<JsonReader.LongString> recordStrings, byte[] recordBytes, long sourceOffset) {
        strings = recordStrings.subList(0, Math.min(MOST_STRINGS, recordStrings.size()));
        bytes = recordBytes;
        base = sourceOffset;
    }

    void leave() {
        strings = List.of();
    }

    /** In the order of the text, and apart from each other. */
    List<SourceSlice> in(String text) {
        if (text.length() < JsonReader.LONG_STRING) {
            return List.of();
        }
        List<SourceSlice> quotes = new ArrayList<>();
        for (JsonReader.LongString string : strings) {
            SourceSlice quote = find(string, text);
            if (quote != null && isApart(quote, quotes)) {
                quotes.add(quote);
            }
        }
        quotes.sort(comparingInt(SourceSlice::inText));
        return quotes;
    }

    /** An adapter either wraps a string in text of its own, or cuts a heading from it. */
    private @Nullable SourceSlice find(JsonReader.LongString string, String text) {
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

    private static boolean isApart(SourceSlice quote, List<SourceSlice> others) {
        for (SourceSlice other : others) {
            if (quote.inText() < other.inText() + other.length() && other.inText() < quote.inText() + quote.length()) {
                return false;
            }
        }
        return true;
    }
}
