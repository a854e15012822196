package dev.precedent.core.agent.adapter;

/** Compares texts without regard to their white space. */
public final class Whitespace {
    private Whitespace() {}

    /** The words, with one space before, between and after them. One such text holds another only as whole words. */
    public static String normal(String text) {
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
}
