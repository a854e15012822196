package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text without the colour codes and invisible characters that could break up a secret or precede it.
 *
 * @param origins for each character, and for the end, its index in the original
 */
record VisibleText(String text, List<Integer> origins) {
    /** The escape character as raw JSON records write it. */
    private static final String JSON_ESCAPE = "\\u001b[";

    /** Null if there is nothing to remove, which is the usual case. */
    static @Nullable VisibleText of(String original) {
        if (!original.contains(JSON_ESCAPE) && !hasHidden(original)) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        List<Integer> origins = new ArrayList<>();
        Matcher hidden = Pattern.compile("(?:\\e|\\\\u001b)\\[[0-?]{0,64}[@-~]|\\p{Cf}|\\z")
                .matcher(original);
        for (int at = 0; hidden.find(); at = hidden.end()) {
            text.append(original, at, hidden.start());
            IntStream.range(at, hidden.start()).forEach(origins::add);
        }
        origins.add(original.length());
        return new VisibleText(text.toString(), origins);
    }

    private static boolean hasHidden(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == 0x1B || (c >= 0xAD && Character.getType(c) == Character.FORMAT)) {
                return true;
            }
        }
        return false;
    }

    /** Maps a mask back to the original. */
    Mask inOriginal(Mask mask) {
        return new Mask(origins.get(mask.start()), origins.get(mask.end() - 1) + 1, mask.replacement());
    }
}
