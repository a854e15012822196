package dev.precedent.core.index;

import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.text.json.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;

/** The original bytes of sources, wherever they are kept. */
public interface OriginalRecords extends SliceResolver {
    /** At least as many bytes as the checkpoint accounts for, from the first. */
    InputStream bytesOf(Checkpoint source) throws IOException;

    /** The damage that reading has met so far. Those bytes were given as blank lines. */
    Collection<Gap> damage();

    /** What is done with each line, which comes with its newline if it has one. Returns whether to go on. */
    interface LineVisitor {
        boolean visit(long number, byte[] bytes, int start, int length) throws IOException;
    }

    /** An oversized line comes in several pieces, under one number. */
    default void forEachLine(Checkpoint source, LineVisitor visitor) throws IOException {
        try (InputStream in = bytesOf(source)) {
            LineReader lines = new LineReader(in, source.extent().length());
            long number = 1;
            while (lines.next() && visitor.visit(number, lines.bytes(), lines.start(), lines.consumed())) {
                number += lines.terminated() ? 1 : 0;
            }
        }
    }
}
