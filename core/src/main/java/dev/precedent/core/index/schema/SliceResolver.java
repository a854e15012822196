package dev.precedent.core.index.schema;

import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceSlice;
import java.io.IOException;

/** Gives back the text that documents quote from their sources. Threads may share one. */
public interface SliceResolver {
    /** For an index whose documents hold all of their text, or whose text is not asked for. */
    SliceResolver NONE = (source, line, quote) -> {
        throw new IllegalStateException("quoted text was asked for, with no source to read it from");
    };

    /** Text that is lost is reported by the implementation, and reads as a short note. */
    String textOf(SourceKey source, long line, SourceSlice quote) throws IOException;
}
