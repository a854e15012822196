package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

/** Escapes the text of an XML element. */
final class XmlText {
    private XmlText() {}

    /** The result is ASCII, since schtasks reads no UTF-8. */
    static String escaped(String text) {
        return text.codePoints()
                .mapToObj(c -> switch (c) {
                    case '&' -> "&amp;";
                    case '<' -> "&lt;";
                    case '>' -> "&gt;";
                    default -> c < 0x80 ? Character.toString(c) : "&#" + c + ";";
                })
                .collect(joining());
    }
}
