package dev.precedent.core.search;

import dev.precedent.core.schema.Row;
import java.util.Comparator;
import java.util.Map;

/**
 * A matching entry that may become a hit.
 *
 * @param copies how many further selected entries it stands for
 */
record Candidate(Row row, double score, int copies, Map<Signal, Double> signals) {
    Candidate(Row row, double score, int copies) {
        this(row, score, copies, Map.of());
    }
    /** Ties break on time, then on ref, so that the order does not depend on how the index was built. */
    static Comparator<Candidate> in(SearchRequest.Order order) {
        return (one, other) -> {
            int result = order == SearchRequest.Order.RELEVANCE ? Double.compare(other.score, one.score) : 0;
            result = result != 0
                    ? result
                    : chronologically(one.row, other.row) * (order == SearchRequest.Order.OLDEST ? 1 : -1);
            return result;
        };
    }

    private static int chronologically(Row one, Row other) {
        int result = Long.compare(one.clock(), other.clock());
        result = result != 0 ? result : one.source().compareTo(other.source());
        return result != 0 ? result : Long.compare(one.place(), other.place());
    }

    Candidate scored(double newScore) {
        return new Candidate(row, newScore, copies);
    }

    Candidate scored(Map<Signal, Double> parts) {
        return new Candidate(row, sum(parts), copies, parts);
    }

    static double sum(Map<Signal, Double> parts) {
        double sum = 0;
        for (double part : parts.values()) {
            sum += part;
        }
        return sum;
    }
}
