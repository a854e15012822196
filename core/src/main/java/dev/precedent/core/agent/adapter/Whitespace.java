package dev.precedent.core.agent.adapter;

/** Normalises whitespace for comparing texts. */
public final class Whitespace {
    private Whitespace() {}

    /** Puts one space before, between and after the words, so that a substring test matches only whole words. */
    public static String normalize(String text) {
        StringBuilder words = new StringBuilder(text.length() + 2).append(' ');
        for (int at = 0; at <= text.length(); at++) {
            char next = at == text.length() ? ' ' : text.charAt(at);
            if (next > ' ') {
                words.append(next);
            } else if (words.charAt(words.length() - 1) != ' ') {
                words.append(' ');
            }
        }
        return words.toString();
    }

    /** Removes all whitespace. */
    public static String remove(String text) {
        return normalize(text).replace(" ", "");
    }
}
