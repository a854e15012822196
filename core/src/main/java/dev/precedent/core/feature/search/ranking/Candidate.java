package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.schema.EntryRow;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A matching entry that may become a hit.
 *
 * @param copies how many copies were collapsed into it
 * @param assessment null unless {@link Ranker} has scored it
 */
public record Candidate(
        EntryRow row, double score, int copies, @Nullable Assessment assessment) {
    /** Ties break on the ref, so that the order does not depend on how the index was built. */
    public static final Comparator<Candidate> OLDEST_FIRST = (one, other) -> {
        int result = Long.compare(one.row.clock(), other.row.clock());
        result = result != 0 ? result : one.row.source().compareTo(other.row.source());
        return result != 0 ? result : Long.compare(one.row.sortKey(), other.row.sortKey());
    };

    public static final Comparator<Candidate> BEST_FIRST = (one, other) -> {
        int result = Double.compare(other.score, one.score);
        return result != 0 ? result : OLDEST_FIRST.compare(other, one);
    };

    /**
     * The details behind a score.
     *
     * @param words the indexes of the ranked words that the entry contains
     * @param share the weighted share of the query found in the entry, its neighbours or its session's title
     */
    public record Assessment(Features features, BitSet words, double share) {}

    public Candidate(EntryRow row, double score, int copies) {
        this(row, score, copies, null);
    }

    public Candidate scored(double newScore) {
        return new Candidate(row, newScore, copies);
    }

    /** The parts of the score; empty without an assessment. */
    public Map<Signal, Double> signals() {
        return assessment == null ? Map.of() : assessment.features().signals();
    }

    /** A rescored copy with a feature that was detected after ranking. */
    public Candidate with(Feature feature) {
        if (assessment == null) {
            return this;
        }
        Features features = new Features(assessment.features());
        features.set(feature, true);
        return new Candidate(
                row, features.score(), copies, new Assessment(features, assessment.words(), assessment.share()));
    }
}
