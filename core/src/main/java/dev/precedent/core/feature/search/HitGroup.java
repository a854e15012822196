package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import java.util.List;
import java.util.stream.Stream;

/** One hit: the candidate that determines its rank, and those with identical or nearly identical text. */
record HitGroup(Candidate best, List<Candidate> duplicates) {
    HitGroup(Candidate only) {
        this(only, List.of());
    }

    List<Candidate> members() {
        return Stream.concat(Stream.of(best), duplicates.stream()).toList();
    }

    HitGroup with(List<Candidate> more) {
        return new HitGroup(
                best, Stream.concat(duplicates.stream(), more.stream()).toList());
    }

    /** The number of selected entries in the group, besides the one shown. */
    int copyCount() {
        int count = best.copies();
        for (Candidate duplicate : duplicates) {
            count += 1 + duplicate.copies();
        }
        return count;
    }
}
