package dev.precedent.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.PrecedingLines;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a source line by line. In plain text, each line comes with the lines that are needed to redact it. */
public final class LinesInContext {
    /** Receives a text and the range of one line in it, without its newline. Returns false to stop. */
    public interface Visitor {
        boolean visit(long number, String text, Span line) throws IOException;
    }

    private record Line(long number, String text, Span span) {}

    private final Visitor visitor;
    private final PrecedingLines preceding = new PrecedingLines();

    /** The last line read, which is held back until the next is known. */
    private @Nullable Line pending;

    private LinesInContext(Visitor visitor) {
        this.visitor = visitor;
    }

    public static void forEach(OriginalRecords originals, Checkpoint source, Visitor visitor) throws IOException {
        boolean plainText = source.isPlainText();
        LinesInContext lines = new LinesInContext(visitor);
        originals.forEachLine(source, (number, bytes, start, length) -> {
            String line = text(bytes, start, length);
            return plainText ? lines.add(number, line) : visitor.visit(number, line, new Span(0, line.length()));
        });
        lines.visitPending("");
    }

    /** Decodes a line, without its newline. */
    public static String text(byte[] bytes, int start, int length) {
        return new String(bytes, start, length - (bytes[start + length - 1] == '\n' ? 1 : 0), UTF_8);
    }

    private boolean add(long number, String line) throws IOException {
        boolean more = visitPending("\n" + line);
        String text = preceding.withContext(line);
        pending = more ? new Line(number, text, new Span(text.length() - line.length(), text.length())) : null;
        return more;
    }

    private boolean visitPending(String following) throws IOException {
        return pending == null || visitor.visit(pending.number(), pending.text() + following, pending.span());
    }
}
