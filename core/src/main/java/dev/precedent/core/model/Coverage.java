package dev.precedent.core.model;

import java.util.List;

/**
 * What an answer rests on.
 *
 * @param files how many files the filters select
 * @param unparsed how many of their records were searched as plain text
 * @param gaps at most {@link #MOST_GAPS} of the {@code gapCount}
 * @param lookedIn where transcripts were looked for, when none was found anywhere
 */
public record Coverage(int files, long unparsed, int gapCount, List<Gap> gaps, List<String> lookedIn) {
    public static final int MOST_GAPS = 20;

    public boolean complete() {
        return gapCount == 0;
    }
}
