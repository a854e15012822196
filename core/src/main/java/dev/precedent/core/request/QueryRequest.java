package dev.precedent.core.request;

import dev.precedent.core.model.Filters;
import java.io.IOException;

/** A read-only question about history, with its logic. */
public interface QueryRequest<R> {
    Filters filters();

    /** The part of history that is searched, and that the coverage describes. */
    default Filters selection() {
        return filters();
    }

    default boolean includesTeam() {
        return false;
    }

    R run(QueryContext context) throws IOException;
}
