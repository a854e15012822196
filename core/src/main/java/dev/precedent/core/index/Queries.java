package dev.precedent.core.index;

import dev.precedent.core.index.schema.Schema;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.Predicate;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Builds and runs common Lucene queries. */
public final class Queries {

    private Queries() {}

    public static Query term(String field, String value) {
        return new TermQuery(new Term(field, value));
    }

    public static Query anyOf(String field, Collection<String> values) {
        return new TermInSetQuery(field, values.stream().map(BytesRef::new).toList());
    }

    /** Matches the entries of the sessions that pass a test, which must be thread-safe. */
    public static Query inSessions(Sessions sessions, Predicate<Session> test) {
        return new SessionFilter(sessions, test);
    }

    /** Matches these documents of one reader. */
    static Query documents(BitSet documents) {
        return new AdHocQuery() {
            @Override
            DocIdSetIterator iterator(LeafReaderContext segment) {
                FixedBitSet own = new FixedBitSet(segment.reader().maxDoc());
                documents.get(segment.docBase, segment.docBase + own.length()).stream()
                        .forEach(own::set);
                return new BitSetIterator(own, own.cardinality());
            }
        };
    }

    /** Caches the query's matches, with a constant score. */
    public static Query cached(IndexReader reader, Query query) {
        return new CachingQuery(reader, query);
    }

    public static Query any(Collection<Query> queries) {
        return queries.size() == 1
                ? queries.iterator().next()
                : add(new BooleanQuery.Builder(), queries, Occur.SHOULD).build();
    }

    public static Query all(Collection<Query> queries) {
        return queries.size() == 1
                ? queries.iterator().next()
                : add(new BooleanQuery.Builder(), queries, Occur.MUST).build();
    }

    /** The optional queries only add to the score. */
    public static Query preferring(Query required, Collection<Query> optional) {
        return optional.isEmpty()
                ? required
                : add(new BooleanQuery.Builder().add(required, Occur.MUST), optional, Occur.SHOULD)
                        .build();
    }

    public static Query filtered(Query scored, Collection<Query> filters) {
        return filters.isEmpty()
                ? scored
                : add(new BooleanQuery.Builder().add(scored, Occur.MUST), filters, Occur.FILTER)
                        .build();
    }

    public static Query without(Query scored, Query excluded) {
        return new BooleanQuery.Builder()
                .add(scored, Occur.MUST)
                .add(excluded, Occur.MUST_NOT)
                .build();
    }

    public static Query weighted(Query query, float weight) {
        return new BoostQuery(query, weight);
    }

    /** Matches every entry whose text is in this field. */
    public static Query hasText(String field) {
        return new ConstantScoreQuery(term(Schema.FLAG, field));
    }

    public static boolean matchesAny(IndexSearcher searcher, Query query) throws IOException {
        return !matches(searcher, query, 1).isEmpty();
    }

    private static BooleanQuery.Builder add(BooleanQuery.Builder builder, Collection<Query> queries, Occur occur) {
        for (Query query : queries) {
            builder.add(query, occur);
        }
        return builder;
    }

    /** The live documents that match. */
    public static BitSet matches(IndexSearcher searcher, Query query) throws IOException {
        return matches(searcher, query, Integer.MAX_VALUE);
    }

    /** The first {@code max} live documents that match. */
    public static BitSet matches(IndexSearcher searcher, Query query, int max) throws IOException {
        BitSet matches = new BitSet();
        int count = 0;
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            Scorer scorer = weight.scorer(segment);
            DocIdSetIterator documents = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
            Bits live = segment.reader().getLiveDocs();
            for (int doc = documents.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = documents.nextDoc()) {
                if (live == null || live.get(doc)) {
                    matches.set(segment.docBase + doc);
                    if (++count == max) {
                        return matches;
                    }
                }
            }
        }
        return matches;
    }
}
