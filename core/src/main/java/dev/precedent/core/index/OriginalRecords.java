package dev.precedent.core.index;

import dev.precedent.core.agent.adapter.EncodedData;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.SourceName;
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

    /** An oversized line has its pictures cut short. If it is still too long, it comes in several pieces under one number. */
    default void forEachLine(Checkpoint source, LineVisitor visitor) throws IOException {
        try (InputStream in = bytesOf(source)) {
            LineReader lines = new LineReader(in, source.extent().length());
            if (source.source().name().format() == SourceName.Format.LINES) {
                lines.shortening(EncodedData::shorten, Limits.LINE_BYTES);
            }
            visit(lines, visitor);
        }
    }

    /** The same, with no byte left out. */
    default void forEachExactLine(Checkpoint source, LineVisitor visitor) throws IOException {
        try (InputStream in = bytesOf(source)) {
            visit(new LineReader(in, source.extent().length()), visitor);
        }
    }

    private static void visit(LineReader lines, LineVisitor visitor) throws IOException {
        long number = 1;
        while (lines.next() && visitor.visit(number, lines.bytes(), lines.start(), lines.consumed())) {
            number += lines.terminated() ? 1 : 0;
        }
    }
}
