package dev.precedent.core.index;

import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.text.json.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;

/** Reads the original bytes of sources. */
public interface OriginalRecords extends SliceResolver {
    /** Streams a source from its start, at least to the checkpoint's length. */
    InputStream bytesOf(Checkpoint source) throws IOException;

    /** The damage found so far. Damaged bytes are read as blank lines. */
    Collection<Gap> damage();

    /** Receives each line, with its newline if it has one. Returns false to stop. */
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
