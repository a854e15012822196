package dev.precedent.core.index;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/** Caches the matches of a costly query in a bit set for each segment. Thread-safe. */
final class CachingQuery extends AdHocQuery {
    private final Query query;
    private final IndexSearcher searcher;
    private final Map<Integer, FixedBitSet> bySegment = new ConcurrentHashMap<>();

    CachingQuery(IndexReader reader, Query query) {
        this.query = query;
        searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
    }

    @Override
    DocIdSetIterator iterator(LeafReaderContext segment) throws IOException {
        FixedBitSet matches = bySegment.get(segment.ord);
        if (matches == null) {
            matches = new FixedBitSet(segment.reader().maxDoc());
            Scorer scorer = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
                    .scorer(segment);
            if (scorer != null) {
                matches.or(scorer.iterator());
            }
            bySegment.put(segment.ord, matches);
        }
        return new BitSetIterator(matches, matches.cardinality());
    }
}
