package dev.precedent.cli.setup;

import dev.precedent.core.text.Span;
import org.jspecify.annotations.Nullable;

/** A block in an agent's global instructions, between two marker comments. */
record MarkedBlock(String body) implements FileEdit {
    private static final String BEGIN = "<!-- precedent:begin -->";
    private static final String END = "<!-- precedent:end -->";

    @Override
    public String apply(String text) {
        String block = BEGIN + "\n" + body + END;
        Span old = find(text);
        return old == null
                ? FileEdit.appendParagraph(text, block + "\n")
                : text.substring(0, old.start())
                        + block.replace("\n", FileEdit.newlineOf(text))
                        + text.substring(old.end());
    }

    @Override
    public String remove(String text) {
        Span old = find(text);
        if (old == null) {
            return text;
        }
        return text.substring(0, old.start()).replaceFirst("(?<=\n)\r?\n\\z", "")
                + text.substring(old.end()).replaceFirst("^\r?\n", "");
    }

    private static @Nullable Span find(String text) {
        int begin = text.indexOf(BEGIN);
        int end = text.indexOf(END);
        if (begin < 0 && end < 0) {
            return null;
        }
        if (begin < 0 || end < begin || begin != text.lastIndexOf(BEGIN) || end != text.lastIndexOf(END)) {
            throw new RefusedException("its marks %s and %s do not pair up".formatted(BEGIN, END));
        }
        return new Span(begin, end + END.length());
    }
}
