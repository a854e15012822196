package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import java.util.List;
import java.util.stream.Stream;

/**
 * The candidates that make one hit.
 *
 * @param best the one whose rank the hit takes
 * @param repetitions the others, whose text is the same or nearly
 */
record HitGroup(Candidate best, List<Candidate> repetitions) {
    HitGroup(Candidate only) {
        this(only, List.of());
    }

    List<Candidate> members() {
        return Stream.concat(Stream.of(best), repetitions.stream()).toList();
    }

    HitGroup with(List<Candidate> more) {
        return new HitGroup(
                best, Stream.concat(repetitions.stream(), more.stream()).toList());
    }

    /** How many further selected entries it stands for. */
    int copyCount() {
        int count = best.copies();
        for (Candidate repetition : repetitions) {
            count += 1 + repetition.copies();
        }
        return count;
    }
}
