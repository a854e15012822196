package dev.precedent.core.agent.adapter;

import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Parses the XML-like tags that agents put around text. They are not XML: nothing inside is escaped. */
public final class Markup {
    /** The end of the text, or the start of a further element. */
    private static final Pattern TRAILING = Pattern.compile("\\s*+(?:\\z|<\\w)");

    private Markup() {}

    /** The text between the first {@code <tag>} and the last {@code </tag>} or the end; empty without the tag. */
    public static String inside(String text, String tag) {
        int open = text.indexOf("<" + tag + ">");
        if (open < 0) {
            return "";
        }
        int start = open + tag.length() + 2;
        int close = text.lastIndexOf("</" + tag + ">");
        return text.substring(start, close < start ? text.length() : close).strip();
    }

    /** Whether a text starts with one of the tags, after any whitespace. */
    public static boolean opensWith(String text, String... tags) {
        int at = 0;
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        for (String tag : tags) {
            if (opensAt(text, at, tag)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Removes the elements with this tag, and passes each to {@code removed}. An element must be closed, and start a line, follow a closing tag or be appended directly to the last word, so that a tag which the user only mentions is kept.
     */
    public static String remove(String text, String tag, Consumer<String> removed) {
        String open = "<" + tag;
        int at = text.indexOf(open);
        if (at < 0) {
            return text;
        }
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        for (; at >= 0; at = text.indexOf(open, Math.max(at + 1, copied))) {
            boolean block = startsBlock(text, at);
            if ((block || followsWord(text, at)) && opensAt(text, at, tag)) {
                int end = endOf(text, at, tag);
                if (end < 0) {
                    break;
                }
                if (block || TRAILING.matcher(text).region(end, text.length()).lookingAt()) {
                    rest.append(text, copied, at);
                    copied = end;
                    removed.accept(text.substring(at, copied));
                }
            }
        }
        return rest.append(text, copied, text.length()).toString();
    }

    /** The content of an element that {@link #remove} has found. */
    public static String content(String element) {
        int start = element.indexOf('>') + 1;
        return element.substring(start, Math.max(start, element.lastIndexOf("</")))
                .strip();
    }

    private static boolean followsWord(String text, int at) {
        char before = text.charAt(at - 1);
        return Character.isLetterOrDigit(before) || ".?!)。".indexOf(before) >= 0;
    }

    private static boolean startsBlock(String text, int at) {
        int before = at - 1;
        while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return before < 0
                || text.charAt(before) == '\n'
                || (text.charAt(before) == '>' && text.startsWith("</", text.lastIndexOf('<', before)));
    }

    /** The index after the closing tag, which may repeat an attribute; or -1. */
    private static int endOf(String text, int start, String tag) {
        String close = "</" + tag;
        for (int at = text.indexOf(close, start); at >= 0; at = text.indexOf(close, at + 1)) {
            int after = at + close.length();
            if (text.startsWith(">", after) || text.startsWith(" id=", after)) {
                int end = text.indexOf('>', after);
                return end < 0 ? -1 : end + 1;
            }
        }
        return -1;
    }

    /** What follows the first {@code marker}, or the whole text if it has none. */
    public static String after(String text, String marker) {
        int at = text.indexOf(marker);
        return at < 0 ? text : text.substring(at + marker.length());
    }

    /** What precedes the last {@code marker}, or the whole text if it has none. */
    public static String before(String text, String marker) {
        int at = text.lastIndexOf(marker);
        return at < 0 ? text : text.substring(0, at);
    }

    /** The letters, digits and dashes that follow the first {@code marker}, or an empty string. */
    public static String wordAfter(String text, String marker) {
        int at = text.indexOf(marker);
        if (at < 0) {
            return "";
        }
        int start = at + marker.length();
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '-')) {
            end++;
        }
        return text.substring(start, end);
    }

    private static boolean opensAt(String text, int at, String tag) {
        int end = at + 1 + tag.length();
        return end < text.length()
                && text.charAt(at) == '<'
                && text.startsWith(tag, at + 1)
                && (text.charAt(end) == '>' || Character.isWhitespace(text.charAt(end)));
    }
}
