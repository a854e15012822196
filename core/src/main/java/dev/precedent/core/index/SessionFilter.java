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

/** The entries of the sessions that pass a test. It costs in proportion to the entries asked about, not to the sessions. */
final class SessionFilter extends AdHocQuery {
    private final Sessions sessions;
    private final Predicate<Session> test;

    SessionFilter(Sessions sessions, Predicate<Session> test) {
        this.sessions = sessions;
        this.test = test;
    }

    @Override
    DocIdSetIterator in(LeafReaderContext segment) throws IOException {
        NumericDocValues sources = DocValues.getNumeric(segment.reader(), Schema.SOURCE_BITS);
        return TwoPhaseIterator.asDocIdSetIterator(new TwoPhaseIterator(sources) {
            // The entries of a source mostly lie together.
            private long last = -1;

            private boolean passes;

            @Override
            public boolean matches() throws IOException {
                if (sources.longValue() != last) {
                    last = sources.longValue();
                    // A deleted entry is asked about too, and its source may have been forgotten.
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
