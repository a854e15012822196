package dev.precedent.core.query;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;

/** Which terms an index holds. Most of a word's forms are in none, and a search builds its queries several times. */
public final class Vocabulary {
    private final IndexReader reader;
    private final Map<Term, Boolean> known = new HashMap<>();

    public Vocabulary(IndexReader reader) {
        this.reader = reader;
    }

    boolean has(Term term) {
        Boolean present = known.get(term);
        if (present == null) {
            present = lookUp(term);
            known.put(term, present);
        }
        return present;
    }

    private boolean lookUp(Term term) {
        try {
            for (LeafReaderContext segment : reader.leaves()) {
                if (segment.reader().docFreq(term) > 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
