package dev.precedent.core.feature.search.ranking;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** The values of one candidate's features. */
@SuppressWarnings("EnumOrdinal")
public final class Features {
    private static final Feature[] ALL = Feature.values();

    private final double[] values = new double[ALL.length];

    Features() {}

    Features(Features other) {
        System.arraycopy(other.values, 0, values, 0, values.length);
    }

    /** Takes each value that is greater in {@code other}. */
    void merge(Features other) {
        Arrays.setAll(values, index -> Math.max(values[index], other.values[index]));
    }

    void set(Feature feature, double value) {
        values[feature.ordinal()] = value;
    }

    void set(Feature feature, boolean holds) {
        set(feature, holds ? 1 : 0);
    }

    public double get(Feature feature) {
        return values[feature.ordinal()];
    }

    double score() {
        double score = 0;
        for (Feature feature : ALL) {
            score += feature.weight() * get(feature);
        }
        return score;
    }

    Map<Signal, Double> signals() {
        Map<Signal, Double> signals = new EnumMap<>(Signal.class);
        for (Feature feature : ALL) {
            signals.merge(feature.signal(), feature.weight() * get(feature), Double::sum);
        }
        return signals;
    }
}
