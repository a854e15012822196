package dev.precedent.core.feature.search.ranking;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.search.query.NamedDates;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes the features of each candidate and sorts the candidates by the weighted sum. */
public final class Ranker {
    private static final int MAX_BETTER_HITS = 5;
    private static final double EXACT_TITLE = 0.99;
    private static final int MIN_TITLE_WORDS = 3;

    private final RankingInput input;

    /** The candidates' rows, then the further matches. */
    private final List<EntryRow> rows = new ArrayList<>();

    private final Map<Session, List<Integer>> bySession = new HashMap<>();
    private final WordMatches words;
    private final KindFeatures kinds;
    private final SessionFeatures sessions;
    private final NamedDates.@Nullable Period date;

    private Ranker(History history, RankingInput input) throws IOException {
        this.input = input;
        input.candidates().forEach(candidate -> rows.add(candidate.row()));
        rows.addAll(input.furtherMatches());
        for (int entry = 0; entry < rows.size(); entry++) {
            bySession
                    .computeIfAbsent(history.sessions().of(rows.get(entry).source()), session -> new ArrayList<>())
                    .add(entry);
        }
        Postings postings = new Postings(history.searcher(), rows);
        words = new WordMatches(history, postings, input);
        kinds = new KindFeatures(postings, input.intent());
        sessions = new SessionFeatures(
                words, rows, bySession.values(), history.sessions().titles());
        date = NamedDates.in(input.typed()).orElse(null);
    }

    /** Best first. */
    public static List<Candidate> rank(History history, RankingInput input) throws IOException {
        Ranker ranker = new Ranker(history, input);
        List<Candidate> ranked = new ArrayList<>();
        ranker.bySession.forEach((session, members) -> ranked.addAll(ranker.rank(session, members)));
        ranked.sort(Candidate.BEST_FIRST);
        return ranked;
    }

    private List<Candidate> rank(Session session, List<Integer> members) {
        BitSet inTitle = sessions.inTitle(session);
        Map<SourceKey, List<Integer>> bySource = new HashMap<>();
        members.forEach(entry -> bySource.computeIfAbsent(rows.get(entry).source(), source -> new ArrayList<>())
                .add(entry));
        Map<Integer, Features> measured = new LinkedHashMap<>();
        Map<Integer, BitSet> nearbyWords = new HashMap<>();
        for (List<Integer> neighbours : bySource.values()) {
            ExchangeFeatures exchanges = new ExchangeFeatures(words, rows, neighbours);
            for (int entry : neighbours) {
                if (entry < input.candidates().size()) {
                    Features features = new Features();
                    nearbyWords.put(entry, exchanges.addTo(features, entry));
                    addOwnFeatures(features, entry, session);
                    measured.put(entry, features);
                }
            }
        }
        Features shared = sessions.of(session, members, measured);
        List<Candidate> scored = new ArrayList<>();
        measured.forEach((entry, features) -> {
            features.merge(shared);
            BitSet near = requireNonNull(nearbyWords.get(entry));
            near.or(inTitle);
            scored.add(assessed(entry, features, near));
        });
        scored.sort(Candidate.BEST_FIRST);
        for (int rank = 1; rank < scored.size(); rank++) {
            Candidate candidate = scored.get(rank);
            Features features = requireNonNull(candidate.assessment()).features();
            features.set(Feature.BETTER_HITS, Math.min(rank, MAX_BETTER_HITS));
            scored.set(
                    rank, new Candidate(candidate.row(), features.score(), candidate.copies(), candidate.assessment()));
        }
        return scored;
    }

    private void addOwnFeatures(Features features, int entry, Session session) {
        EntryRow row = rows.get(entry);
        features.set(Feature.BM25, words.bm25(entry));
        features.set(Feature.WORD_STRENGTH, words.strength(entry));
        new ProximityFeatures(words, entry).addTo(features);
        kinds.addTo(features, entry, row);
        features.set(Feature.COMMIT_OUTPUT, input.commitOutputs().contains(row.document()));
        if (row.delegated()) {
            features.set(Feature.SUBAGENT, true);
        }
        if (input.openings().contains(row.document())) {
            // The title makes up for words that the prompt lacks. An exact title of several words always counts.
            double similarity = sessions.titleSimilarity(session);
            double floor = similarity > EXACT_TITLE && words.count() >= MIN_TITLE_WORDS ? 0.5 : 0;
            features.set(Feature.NAMED_SESSION, similarity * Math.max(floor, 1 - features.get(Feature.PASSAGE)));
        }
        if (date != null) {
            features.set(Feature.NAMED_PERIOD, date.contains(row.clock()));
            features.set(Feature.NAMED_DAY, date.isNearDay(row.clock()));
        }
    }

    private Candidate assessed(int entry, Features features, BitSet nearbyWords) {
        BitSet found = words.foundIn(entry);
        nearbyWords.or(found);

        return new Candidate(
                rows.get(entry),
                features.score(),
                input.candidates().get(entry).copies(),
                new Candidate.Assessment(features, found, words.share(nearbyWords)));
    }
}
