package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.schema.EntryRow;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A matching entry that may become a hit.
 *
 * @param copies how many further selected entries it stands for
 * @param assessment null unless it has been ranked on more than its BM25 score
 */
public record Candidate(
        EntryRow row, double score, int copies, @Nullable Assessment assessment) {
    /** Ties break on the ref, so that the order does not depend on how the index was built. */
    public static final Comparator<Candidate> OLDEST_FIRST = (one, other) -> {
        int result = Long.compare(one.row.clock(), other.row.clock());
        result = result != 0 ? result : one.row.source().compareTo(other.row.source());
        return result != 0 ? result : Long.compare(one.row.place(), other.row.place());
    };

    public static final Comparator<Candidate> BEST_FIRST = (one, other) -> {
        int result = Double.compare(other.score, one.score);
        return result != 0 ? result : OLDEST_FIRST.compare(other, one);
    };

    /**
     * What ranking found out about a candidate.
     *
     * @param words which of the ranked words it holds
     * @param share the share of all typed words that it, its neighbours or its session's title hold
     */
    public record Assessment(Features features, BitSet words, double share) {}

    public Candidate(EntryRow row, double score, int copies) {
        this(row, score, copies, null);
    }

    public Candidate scored(double newScore) {
        return new Candidate(row, newScore, copies);
    }

    /** What its score is made of; empty unless it has been ranked. */
    public Map<Signal, Double> signals() {
        return assessment == null ? Map.of() : assessment.features().signals();
    }

    /** The same candidate with one more feature, which was found only after ranking. */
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
