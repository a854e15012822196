package dev.precedent.core.agent.adapter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;

/** Recognises images and other data in base64, which would fill the index with meaningless words. */
public final class EncodedData {
    static final String PLACEHOLDER = "(encoded data)";

    private static final int MIN_LENGTH = 1024;
    private static final String DATA_URL = ";base64,";

    /** How PNG, JPEG, GIF, WebP and PDF files start. */
    private static final List<String> SIGNATURES = List.of("iVBORw0KGgo", "/9j/", "R0lGOD", "UklGR", "JVBERi0");

    private static final Pattern FIELD =
            Pattern.compile("(?i)data|result|blob|signature|.*(?:base64|b64|image|screenshot|encrypted|opaque).*");

    private static final boolean[] BASE64 = new boolean[0x80];

    static {
        for (char c = 0; c < BASE64.length; c++) {
            BASE64[c] = Character.isLetterOrDigit(c) || c == '+' || c == '/';
        }
    }

    private EncodedData() {}

    /** Whether a field is only encoded data. Base64 under other names is kept, since it may be a key or token. */
    static boolean isValue(String name, String text) {
        return text.length() >= MIN_LENGTH
                && (text.startsWith("data:")
                        ? text.indexOf(' ') < 0
                        : endOfRun(text, 0) == text.length()
                                && FIELD.matcher(name).matches());
    }

    /** Replaces each embedded file with a placeholder. */
    public static String strip(String text) {
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        // Any run of MIN_LENGTH characters covers one of these offsets.
        for (int at = MIN_LENGTH - 1; at < text.length(); at += MIN_LENGTH) {
            int end = endOfRun(text, at);
            int start = at;
            while (start > copied && isBase64(text.charAt(start - 1))) {
                start--;
            }
            if (end - start >= MIN_LENGTH && isFile(text, start)) {
                rest.append(text, copied, start).append(PLACEHOLDER);
                copied = end;
            }
            at = end;
        }
        return copied == 0 ? text : rest.append(text, copied, text.length()).toString();
    }

    /**
     * Cuts each embedded file in a range of UTF-8 to its start, in place, and returns the range's new end. Enough is left
     * for {@link #strip} to give the same text.
     */
    public static int shorten(byte[] bytes, int from, int to) {
        int written = from;
        for (int at = from; at < to; ) {
            int end = at;
            while (end < to && isBase64((char) bytes[end])) {
                end++;
            }
            int kept = end - at;
            if (kept > MIN_LENGTH) {
                int before = Math.min(written - from, DATA_URL.length());
                String context = new String(bytes, written - before, before, ISO_8859_1)
                        + new String(bytes, at, MIN_LENGTH, ISO_8859_1);
                kept = isFile(context, before) ? MIN_LENGTH : kept;
            }
            System.arraycopy(bytes, at, bytes, written, kept);
            written += kept;
            for (at = end; at < to && !isBase64((char) bytes[at]); at++) {
                bytes[written++] = bytes[at];
            }
        }
        return written;
    }

    private static boolean isFile(String text, int start) {
        return text.startsWith(DATA_URL, start - DATA_URL.length())
                || SIGNATURES.stream().anyMatch(signature -> text.startsWith(signature, start));
    }

    private static int endOfRun(String text, int from) {
        int end = from;
        while (end < text.length() && isBase64(text.charAt(end))) {
            end++;
        }
        while (end > from && end < text.length() && text.charAt(end) == '=') {
            end++;
        }
        return end;
    }

    private static boolean isBase64(char c) {
        // A table, since the branches of a comparison are unpredictable on encoded data.
        return c < BASE64.length && BASE64[c];
    }
}
