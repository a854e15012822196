package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.SmallFloat;

/** Reads scores, positions and lengths for a fixed list of entries, in that list's order. Thread-safe. */
final class Postings {
    /** Per term and entry. This is enough to find a good passage. */
    private static final int MAX_POSITIONS = 100;

    private static final int[] NONE = new int[0];

    private interface Visitor {
        void visit(int entry) throws IOException;
    }

    private final IndexSearcher searcher;

    /** The document ids in ascending order. {@code entries} has the list index of each. */
    private final int[] documents;

    private final int[] entries;

    Postings(IndexSearcher searcher, List<EntryRow> rows) {
        this.searcher = searcher;
        long[] keys = new long[rows.size()];
        Arrays.setAll(keys, index -> (long) rows.get(index).document() << 32 | index);
        Arrays.sort(keys);
        documents = new int[keys.length];
        entries = new int[keys.length];
        Arrays.setAll(documents, index -> (int) (keys[index] >>> 32));
        Arrays.setAll(entries, index -> (int) keys[index]);
    }

    /** 0 where the query does not match. */
    float[] scores(Query query) throws IOException {
        float[] scores = new float[entries.length];
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
        for (LeafReaderContext segment : segments()) {
            Scorer scorer = weight.scorer(segment);
            if (scorer != null) {
                TwoPhaseIterator verifier = scorer.twoPhaseIterator();
                forEach(segment, verifier == null ? scorer.iterator() : verifier.approximation(), entry -> {
                    if (verifier == null || verifier.matches()) {
                        scores[entry] = Math.max(Float.MIN_NORMAL, scorer.score());
                    }
                });
            }
        }
        return scores;
    }

    /** The unsorted positions of the terms, for the wanted entries only. */
    int[][] positions(List<Term> terms, IntPredicate wanted) throws IOException {
        int[][] positions = new int[entries.length][];
        Arrays.fill(positions, NONE);
        for (LeafReaderContext segment : segments()) {
            for (Term term : terms) {
                PostingsEnum postings = segment.reader().postings(term, PostingsEnum.POSITIONS);
                if (postings != null) {
                    forEach(segment, postings, entry -> {
                        if (wanted.test(entry)) {
                            positions[entry] = append(positions[entry], postings);
                        }
                    });
                }
            }
        }
        return positions;
    }

    private static int[] append(int[] known, PostingsEnum postings) throws IOException {
        int[] all = Arrays.copyOf(known, known.length + Math.min(postings.freq(), MAX_POSITIONS));
        for (int i = known.length; i < all.length; i++) {
            all[i] = postings.nextPosition();
        }
        return all;
    }

    /** In words, rounded as Lucene's norms are. */
    int[] lengths() throws IOException {
        int[] lengths = new int[entries.length];
        for (LeafReaderContext segment : segments()) {
            for (String field : Schema.TEXTS) {
                NumericDocValues norms = segment.reader().getNormValues(field);
                if (norms != null) {
                    forEach(segment, norms, entry -> lengths[entry] += SmallFloat.byte4ToInt((byte) norms.longValue()));
                }
            }
        }
        return lengths;
    }

    /** The segments that contain any of the entries. */
    private List<LeafReaderContext> segments() {
        return searcher.getIndexReader().leaves().stream()
                .filter(segment -> firstAt(segment.docBase)
                        < firstAt(segment.docBase + segment.reader().maxDoc()))
                .toList();
    }

    /** Advances the iterator to each of the segment's entries, and visits those that it matches. */
    private void forEach(LeafReaderContext segment, DocIdSetIterator iterator, Visitor visitor) throws IOException {
        int end = firstAt(segment.docBase + segment.reader().maxDoc());
        for (int index = firstAt(segment.docBase); index < end; index++) {
            int target = documents[index] - segment.docBase;
            if ((iterator.docID() < target ? iterator.advance(target) : iterator.docID()) == target) {
                visitor.visit(entries[index]);
            }
        }
    }

    private int firstAt(int document) {
        int index = Arrays.binarySearch(documents, document);
        return index < 0 ? -index - 1 : index;
    }
}
