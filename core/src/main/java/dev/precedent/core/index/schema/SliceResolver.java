package dev.precedent.core.index.schema;

import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceSlice;
import java.io.IOException;

/** Reads the text of a {@link SourceSlice} from its source. Thread-safe. */
public interface SliceResolver {
    /** For an index without slices, or a caller that loads no text. */
    SliceResolver NONE = (source, line, slice) -> {
        throw new IllegalStateException("the text of a slice was asked for, with no source to read it from");
    };

    /** If the text is lost, the implementation reports that and returns a short note. */
    String textOf(SourceKey source, long line, SourceSlice slice) throws IOException;
}
