package dev.precedent.core.agent.adapter;

import java.util.List;
import java.util.regex.Pattern;

/** Recognises images and other data in base64, which would fill the index with meaningless words. */
public final class EncodedData {
    static final String PLACEHOLDER = "(encoded data)";

    private static final int MIN_LENGTH = 1024;

    /** How PNG, JPEG, GIF, WebP and PDF files start. */
    private static final List<String> SIGNATURES = List.of("iVBORw0KGgo", "/9j/", "R0lGOD", "UklGR", "JVBERi0");

    private static final Pattern FIELD =
            Pattern.compile("(?i)data|result|blob|signature|.*(?:base64|b64|image|screenshot|encrypted|opaque).*");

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

    private static boolean isFile(String text, int start) {
        return text.startsWith(";base64,", start - ";base64,".length())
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
        return c < 0x80 && (Character.isLetterOrDigit(c) || c == '+' || c == '/');
    }
}
