package dev.precedent.core.search;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Session;
import dev.precedent.core.schema.Row;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopScoreDocCollectorManager;

/**
 * The best matches of a query, with copies collapsed.
 *
 * @param exhaustive whether it holds every match
 */
record Pool(List<Candidate> candidates, boolean exhaustive) {
    /** Up to here the total is exact, and hits are ranked on more than their own words. */
    static final int COUNTED = 1000;

    /** Collects more than {@code needed} collapsed matches, or all that there are. */
    static Pool of(History history, IndexSearcher searcher, Query query, SearchRequest.Order order, int needed)
            throws IOException {
        int wanted = Math.max(COUNTED, needed);
        int most = Math.max(1, history.reader().maxDoc());
        int first = (int) Math.min(wanted * 5L / 4 + 1, most);
        Pool quick = order == SearchRequest.Order.RELEVANCE ? byScoreAlone(history, searcher, query, first) : null;
        if (quick != null && quick.suffices(wanted, searcher)) {
            return quick;
        }
        for (long size = quick == null ? first : first * 2L; ; size *= 3) {
            int limit = (int) Math.min(size, most);
            ScoreDoc[] found =
                    searcher.search(query, new TopFieldCollectorManager(sort(order), limit, null, limit)).scoreDocs;
            for (ScoreDoc hit : found) {
                hit.score = order == SearchRequest.Order.RELEVANCE ? (Float) ((FieldDoc) hit).fields[0] : 0;
            }
            Pool pool = new Pool(
                    collapse(history, found, order), (found.length < limit || limit == most) && !searcher.timedOut());
            if (pool.suffices(wanted, searcher)) {
                return pool;
            }
        }
    }

    private boolean suffices(int wanted, IndexSearcher searcher) {
        return exhaustive || candidates.size() > wanted || searcher.timedOut();
    }

    /**
     * Quicker than sorting on time as well. Which of the entries with the lowest score got in would depend on how the
     * index was built, so none of them is kept.
     */
    private static Pool byScoreAlone(History history, IndexSearcher searcher, Query query, int limit)
            throws IOException {
        ScoreDoc[] found = searcher.search(query, new TopScoreDocCollectorManager(limit, limit)).scoreDocs;
        int kept = found.length;
        while (found.length == limit
                && !searcher.timedOut()
                && kept > 0
                && found[kept - 1].score == found[limit - 1].score) {
            kept--;
        }
        return new Pool(
                collapse(history, Arrays.copyOf(found, kept), SearchRequest.Order.RELEVANCE),
                found.length < limit && !searcher.timedOut());
    }

    private static Sort sort(SearchRequest.Order order) {
        boolean newestFirst = order != SearchRequest.Order.OLDEST;
        List<SortField> fields = new ArrayList<>();
        if (order == SearchRequest.Order.RELEVANCE) {
            fields.add(SortField.FIELD_SCORE);
        }
        for (String field : List.of(Schema.CLOCK, Schema.SOURCE_BITS, Schema.PLACE)) {
            fields.add(new SortField(field, SortField.Type.LONG, newestFirst));
        }
        return new Sort(fields.toArray(SortField[]::new));
    }

    private static List<Candidate> collapse(History history, ScoreDoc[] found, SearchRequest.Order order)
            throws IOException {
        Arrays.sort(found, comparingInt(hit -> hit.doc));
        int[] documents = new int[found.length];
        Arrays.setAll(documents, index -> found[index].doc);
        List<Row> rows = Row.of(history.reader(), documents);
        Originality originality = new Originality(history);
        Map<Long, Candidate> originals = new HashMap<>();
        for (int i = 0; i < found.length; i++) {
            Row row = rows.get(i);
            double score = found[i].score;
            long copy = copyKey(row, rows, history);
            Candidate known = originals.get(copy);
            if (known == null) {
                originals.put(copy, new Candidate(row, score, 0));
            } else {
                boolean better = originality.compare(row, known.row()) < 0;
                Row loser = better ? known.row() : row;
                int copies = known.copies() + (history.catalog().isReplaced(loser.source()) ? 0 : 1);
                originals.put(copy, new Candidate(better ? row : known.row(), better ? score : known.score(), copies));
            }
        }
        List<Candidate> candidates = new ArrayList<>(originals.values());
        candidates.sort(Candidate.in(order));
        return candidates;
    }

    /** A session that wraps another shares no ids with it, so only their words show two entries to be the same. */
    private static long copyKey(Row row, List<Row> rows, History history) throws IOException {
        Session wrapped = history.sessions().wrapped(history.sessions().of(row.source()));
        String text = wrapped == null || !row.role().isConversation()
                ? null
                : history.entries().load(row).text();
        for (Row other : text == null ? List.<Row>of() : rows) {
            if (other.role() == row.role()
                    && history.sessions().of(other.source()).equals(wrapped)
                    && history.entries().load(other).text().equals(text)) {
                return other.copy();
            }
        }
        return row.copy();
    }
}
