package dev.precedent.core.feature.search;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopScoreDocCollectorManager;

/** The top matches of a query, with copies collapsed. It is exhaustive if it has every match. */
record CandidateSet(List<Candidate> candidates, boolean exhaustive) {
    /** The total is exact up to this many hits. */
    static final int EXACT_TOTAL_LIMIT = 1000;

    private static final int TIES = 250;

    /** Collects more than {@code wanted} collapsed matches, or all that there are. */
    static CandidateSet of(History history, IndexSearcher searcher, Query query, SearchRequest.Order order, int wanted)
            throws IOException {
        int maxDoc = Math.max(1, history.reader().maxDoc());
        int first = (int) Math.min(wanted * 5L / 4 + 1, maxDoc);
        CandidateSet byScore =
                order == SearchRequest.Order.RELEVANCE ? byScoreAlone(history, searcher, query, first) : null;
        if (byScore != null && byScore.suffices(wanted, searcher)) {
            return byScore;
        }
        for (long size = byScore == null ? first : first * 2L; ; size *= 3) {
            int limit = (int) Math.min(size, maxDoc);
            ScoreDoc[] found =
                    searcher.search(query, new TopFieldCollectorManager(sort(order), limit, null, limit)).scoreDocs;
            for (ScoreDoc hit : found) {
                hit.score = order == SearchRequest.Order.RELEVANCE ? (Float) ((FieldDoc) hit).fields[0] : 0;
            }
            CandidateSet set = new CandidateSet(
                    collapse(history, found, order), (found.length < limit || limit == maxDoc) && !searcher.timedOut());
            if (set.suffices(wanted, searcher)) {
                return set;
            }
        }
    }

    /** Merges disjoint sets and collapses the copies between them. */
    static CandidateSet union(History history, List<CandidateSet> sets) throws IOException {
        List<Candidate> all = new ArrayList<>();
        sets.forEach(set -> all.addAll(set.candidates));
        return new CandidateSet(
                collapse(history, all, SearchRequest.Order.RELEVANCE),
                sets.stream().allMatch(CandidateSet::exhaustive));
    }

    /** Truncates the set, so that the result does not depend on how many extra were collected. */
    CandidateSet limitedTo(int count) {
        return candidates.size() <= count ? this : new CandidateSet(candidates.subList(0, count), false);
    }

    private boolean suffices(int wanted, IndexSearcher searcher) {
        return exhaustive || candidates.size() > wanted || searcher.timedOut();
    }

    /**
     * Faster than also sorting by time. Entries with the same score are kept or dropped together, because which of them
     * were collected depends on how the index was built. Repeated commands make many such ties, so it collects extra.
     */
    private static CandidateSet byScoreAlone(History history, IndexSearcher searcher, Query query, int enough)
            throws IOException {
        int limit = (int)
                Math.min(enough + (long) TIES, Math.max(1, history.reader().maxDoc()));
        ScoreDoc[] found = searcher.search(query, new TopScoreDocCollectorManager(limit, limit)).scoreDocs;
        if (found.length < limit || searcher.timedOut()) {
            return new CandidateSet(collapse(history, found, SearchRequest.Order.RELEVANCE), !searcher.timedOut());
        }
        int kept = enough;
        while (kept < limit && found[kept].score == found[enough - 1].score) {
            kept++;
        }
        boolean mayLackTies = kept == limit;
        while (mayLackTies && kept > 0 && found[kept - 1].score == found[limit - 1].score) {
            kept--;
        }
        return new CandidateSet(collapse(history, Arrays.copyOf(found, kept), SearchRequest.Order.RELEVANCE), false);
    }

    private static Sort sort(SearchRequest.Order order) {
        boolean newestFirst = order != SearchRequest.Order.OLDEST;
        List<SortField> fields = new ArrayList<>();
        if (order == SearchRequest.Order.RELEVANCE) {
            fields.add(SortField.FIELD_SCORE);
        }
        for (String field : List.of(Schema.CLOCK, Schema.SOURCE_BITS, Schema.SORT_KEY)) {
            fields.add(new SortField(field, SortField.Type.LONG, newestFirst));
        }
        return new Sort(fields.toArray(SortField[]::new));
    }

    private static List<Candidate> collapse(History history, ScoreDoc[] found, SearchRequest.Order order)
            throws IOException {
        Arrays.sort(found, comparingInt(hit -> hit.doc));
        int[] documents = new int[found.length];
        Arrays.setAll(documents, index -> found[index].doc);
        List<EntryRow> rows = EntryRow.of(history.reader(), documents);
        List<Candidate> matches = new ArrayList<>(found.length);
        for (int i = 0; i < found.length; i++) {
            matches.add(new Candidate(rows.get(i), found[i].score, 0));
        }
        return collapse(history, matches, order);
    }

    private static List<Candidate> collapse(History history, List<Candidate> matches, SearchRequest.Order order)
            throws IOException {
        Map<Long, Long> wrappedCopies = wrappedCopies(history, matches);
        OriginalFirstComparator originalFirst = new OriginalFirstComparator(history);
        Map<Long, Candidate> originals = new HashMap<>();
        for (Candidate match : withoutAbridged(history, matches)) {
            originals.merge(
                    wrappedCopies.getOrDefault(match.row().copy(), match.row().copy()), match, (known, other) -> {
                        Candidate original = originalFirst.compare(other.row(), known.row()) < 0 ? other : known;
                        EntryRow copy = original.equals(known) ? other.row() : known.row();
                        int copies = known.copies()
                                + other.copies()
                                + (history.catalog().isReplaced(copy.source()) ? 0 : 1);
                        return new Candidate(original.row(), original.score(), copies);
                    });
        }
        List<Candidate> candidates = new ArrayList<>(originals.values());
        candidates.sort(order.comparator());
        return candidates;
    }

    /** An abridged copy words its entries differently, so it is left out where the full one matches too. */
    private static List<Candidate> withoutAbridged(History history, List<Candidate> matches) {
        Set<SourceKey> matching =
                matches.stream().map(match -> match.row().source()).collect(toSet());
        Set<SourceKey> abridged = new HashSet<>();
        for (SourceKey key : matching) {
            Session session = history.sessions().of(key);
            if (session.sources().size() > 1
                    && session.transcripts().stream().anyMatch(full -> matching.contains(full.key()))) {
                session.sources().stream()
                        .filter(source -> source.source().name().isAbridged()
                                && !session.transcripts().contains(source))
                        .forEach(source -> abridged.add(source.key()));
            }
        }
        return abridged.isEmpty()
                ? matches
                : matches.stream()
                        .filter(match -> !abridged.contains(match.row().source()))
                        .toList();
    }

    /** A session that wraps another shares no ids with it, so this maps its messages' copy keys to the other's by text. */
    private static Map<Long, Long> wrappedCopies(History history, List<Candidate> matches) {
        record Message(Session session, Role role, long fingerprint) {}
        Sessions sessions = history.sessions();
        Map<Message, List<EntryRow>> wanted = new HashMap<>();
        for (Candidate match : matches) {
            EntryRow row = match.row();
            Session wrapped = row.role().isConversation() ? sessions.wrapped(sessions.of(row.source())) : null;
            if (wrapped != null) {
                wanted.computeIfAbsent(new Message(wrapped, row.role(), row.fingerprint()), key -> new ArrayList<>())
                        .add(row);
            }
        }
        Map<Long, Long> copies = new HashMap<>();
        for (Candidate match : wanted.isEmpty() ? List.<Candidate>of() : matches) {
            EntryRow row = match.row();
            List<EntryRow> same = wanted.remove(new Message(sessions.of(row.source()), row.role(), row.fingerprint()));
            if (same != null) {
                same.forEach(copy -> copies.put(copy.copy(), row.copy()));
            }
        }
        return copies;
    }
}
