package dev.precedent.core.model;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reports how much was searched for a query, and which parts could not be.
 *
 * @param files how many files the filters select
 * @param unparsed how many of their records were searched as plain text
 * @param gaps the first gaps, at most {@link #MAX_GAPS} out of {@code gapCount}
 * @param undated how many sessions a filter by time leaves out because they record none
 * @param lookedIn the folders that were scanned, if no transcript was found; otherwise empty
 * @param unarchived null unless writing the store has failed
 * @param team null unless the team's cluster was asked, and has answered
 */
@JsonPropertyOrder("complete")
public record Coverage(
        int files,
        long unparsed,
        int gapCount,
        List<Gap> gaps,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int undated,
        @JsonInclude(NON_EMPTY) List<String> lookedIn,

        @JsonInclude(NON_NULL) @JsonProperty("not_archived") @Nullable
        UnarchivedFiles unarchived,

        @JsonInclude(NON_NULL) @Nullable TeamCoverage team) {
    public static final int MAX_GAPS = 20;

    public Coverage with(@Nullable UnarchivedFiles other) {
        return new Coverage(files, unparsed, gapCount, gaps, undated, lookedIn, other, team);
    }

    /** Adds a gap at the front of the list. */
    public Coverage with(Gap gap) {
        return new Coverage(
                files,
                unparsed,
                gapCount + 1,
                Stream.concat(Stream.of(gap), gaps.stream()).limit(MAX_GAPS).toList(),
                undated,
                lookedIn,
                unarchived,
                team);
    }

    /** A member needs no history of their own, so the folders that were scanned are not named. */
    public Coverage withTeam(@Nullable TeamCoverage publishers) {
        return new Coverage(files, unparsed, gapCount, gaps, undated, List.of(), unarchived, publishers);
    }

    @JsonProperty
    public boolean complete() {
        return gapCount == 0;
    }
}
