package dev.precedent.core.schema;

import dev.precedent.core.model.Quote;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;

/** Gives back the text that documents quote from their sources. Threads may share one. */
public interface Quotations {
    /** For an index whose documents hold all of their text, or whose text is not asked for. */
    Quotations NONE = (source, line, quote) -> {
        throw new IllegalStateException("quoted text was asked for, with no source to read it from");
    };

    /** Text that is lost is reported by the implementation, and reads as a short note. */
    String textOf(SourceKey source, long line, Quote quote) throws IOException;
}
