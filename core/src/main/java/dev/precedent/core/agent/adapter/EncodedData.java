package dev.precedent.core.agent.adapter;

import java.util.List;
import java.util.regex.Pattern;

/** Recognises images and other data in base64, which would fill the index with meaningless words. */
public final class EncodedData {
    static final String PLACEHOLDER = "(encoded data)";

    private static final int SHORTEST = 1024;

    /** How PNG, JPEG, GIF, WebP and PDF files start. */
    private static final List<String> SIGNATURES = List.of("iVBORw0KGgo", "/9j/", "R0lGOD", "UklGR", "JVBERi0");

    private static final Pattern FIELD =
            Pattern.compile("(?i)data|result|blob|signature|.*(?:base64|b64|image|screenshot|encrypted|opaque).*");

    private EncodedData() {}

    /** Whether a field holds nothing else. Under any other name it may be a key or a token that someone looks for. */
    static boolean isValue(String name, String text) {
        return text.length() >= SHORTEST
                && (text.startsWith("data:")
                        ? text.indexOf(' ') < 0
                        : endOfRun(text, 0) == text.length()
                                && FIELD.matcher(name).matches());
    }

    /** The text with a placeholder for each file that stands in it. */
    public static String without(String text) {
        StringBuilder rest = new StringBuilder();
        int kept = 0;
        // A run that is long enough covers one of these places.
        for (int at = SHORTEST - 1; at < text.length(); at += SHORTEST) {
            int end = endOfRun(text, at);
            int start = at;
            while (start > kept && isDigit(text.charAt(start - 1))) {
                start--;
            }
            if (end - start >= SHORTEST && isFile(text, start)) {
                rest.append(text, kept, start).append(PLACEHOLDER);
                kept = end;
            }
            at = end;
        }
        return kept == 0 ? text : rest.append(text, kept, text.length()).toString();
    }

    private static boolean isFile(String text, int start) {
        return text.startsWith(";base64,", start - ";base64,".length())
                || SIGNATURES.stream().anyMatch(signature -> text.startsWith(signature, start));
    }

    private static int endOfRun(String text, int from) {
        int end = from;
        while (end < text.length() && isDigit(text.charAt(end))) {
            end++;
        }
        while (end > from && end < text.length() && text.charAt(end) == '=') {
            end++;
        }
        return end;
    }

    private static boolean isDigit(char c) {
        return c < 0x80 && (Character.isLetterOrDigit(c) || c == '+' || c == '/');
    }
}
