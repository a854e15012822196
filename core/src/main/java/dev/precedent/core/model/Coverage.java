package dev.precedent.core.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an answer rests on.
 *
 * @param files how many files the filters select
 * @param unparsed how many of their records were searched as plain text
 * @param gaps at most {@link #MOST_GAPS} of the {@code gapCount}
 * @param lookedIn where transcripts were looked for, when none was found anywhere
 * @param unarchived null unless writing the store has failed
 */
public record Coverage(
        int files,
        long unparsed,
        int gapCount,
        List<Gap> gaps,
        List<String> lookedIn,
        @Nullable UnarchivedFiles unarchived) {
    public static final int MOST_GAPS = 20;

    public Coverage with(@Nullable UnarchivedFiles other) {
        return new Coverage(files, unparsed, gapCount, gaps, lookedIn, other);
    }

    /** With one more gap, which is named first. */
    public Coverage with(Gap gap) {
        return new Coverage(
                files,
                unparsed,
                gapCount + 1,
                Stream.concat(Stream.of(gap), gaps.stream()).limit(MOST_GAPS).toList(),
                lookedIn,
                unarchived);
    }

    public boolean complete() {
        return gapCount == 0;
    }
}
