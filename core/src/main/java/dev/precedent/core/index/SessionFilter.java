package dev.precedent.core.index;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;

/** Matches the entries of the sessions that pass a test. The cost depends on the candidates, not the sessions. */
final class SessionFilter extends AdHocQuery {
    private final Sessions sessions;
    private final Predicate<Session> test;

    SessionFilter(Sessions sessions, Predicate<Session> test) {
        this.sessions = sessions;
        this.test = test;
    }

    @Override
    DocIdSetIterator iterator(LeafReaderContext segment) throws IOException {
        NumericDocValues sources = DocValues.getNumeric(segment.reader(), Schema.SOURCE_BITS);
        return TwoPhaseIterator.asDocIdSetIterator(new TwoPhaseIterator(sources) {
            // A source's entries are mostly adjacent, so the last result is reused.
            private long last = -1;

            private boolean passes;

            @Override
            public boolean matches() throws IOException {
                if (sources.longValue() != last) {
                    last = sources.longValue();
                    // Deleted entries are tested too, and their source may have been forgotten.
                    passes = sessions.has(new SourceKey(last)) && test.test(sessions.of(new SourceKey(last)));
                }
                return passes;
            }

            @Override
            public float matchCost() {
                return 5;
            }
        });
    }
}
