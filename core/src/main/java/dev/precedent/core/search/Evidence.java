package dev.precedent.core.search;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;

/** How well each of a set of candidates matches a query, read from the postings. Threads may share it. */
final class Evidence {
    private final IndexSearcher searcher;
    private final List<Candidate> candidates;
    private final int[] byDocument;

    Evidence(IndexSearcher searcher, List<Candidate> candidates) {
        this.searcher = searcher;
        this.candidates = candidates;
        long[] keys = new long[candidates.size()];
        Arrays.setAll(keys, index -> (long) candidates.get(index).row().document() << 32 | index);
        Arrays.sort(keys);
        byDocument = new int[keys.length];
        Arrays.setAll(byDocument, index -> (int) keys[index]);
    }

    /** A score for each candidate, in their order; 0 where the query does not match. */
    float[] of(Query query) throws IOException {
        float[] scores = new float[candidates.size()];
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
        int next = 0;
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            int end = segment.docBase + segment.reader().maxDoc();
            Scorer scorer = next < byDocument.length && document(next) < end ? weight.scorer(segment) : null;
            TwoPhaseIterator verifier = scorer == null ? null : scorer.twoPhaseIterator();
            DocIdSetIterator documents = verifier != null
                    ? verifier.approximation()
                    : scorer != null ? scorer.iterator() : DocIdSetIterator.empty();
            for (; next < byDocument.length && document(next) < end; next++) {
                int target = document(next) - segment.docBase;
                int at = documents.docID() < target ? documents.advance(target) : documents.docID();
                if (scorer != null && at == target && (verifier == null || verifier.matches())) {
                    scores[byDocument[next]] = scorer.score();
                }
            }
        }
        return scores;
    }

    private int document(int index) {
        return candidates.get(byDocument[index]).row().document();
    }
}
