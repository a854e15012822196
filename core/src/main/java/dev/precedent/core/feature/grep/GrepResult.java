package dev.precedent.core.feature.grep;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptJson;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a pattern: newest session first, and in order within each.
 *
 * @param limited whether the limit cut the list
 */
@JsonPropertyOrder({"count", "next"})
public record GrepResult(
        @JsonIgnore GrepRequest request,
        @JsonIgnore List<Match> allMatches,
        @JsonIgnore List<SessionCount> counts,
        boolean limited,
        boolean timedOut)
        implements Result {
    /**
     * An entry or a record that matches. Each fragment is a matching line with its context.
     *
     * @param lineHashes for each fragment, a hash of the whole lines from which it is cut
     * @param withoutEntry whether it is an original record without an entry, so that the excerpt's role is meaningless
     */
    public record Match(Excerpt excerpt, List<Long> lineHashes, boolean withoutEntry) {
        @JsonValue
        ExcerptJson fields() {
            return ExcerptJson.of(excerpt, withoutEntry ? null : excerpt.role(), null);
        }
    }

    /** A session's matches, with the times of the first and the last. */
    public record SessionCount(
            @JsonUnwrapped SessionSummary session,
            int count,
            @Nullable Instant first,
            @Nullable Instant last,
            @JsonProperty("ref") Ref example) {}

    @JsonProperty("count")
    public int total() {
        return counts.stream().mapToInt(SessionCount::count).sum();
    }

    /** How many matches or sessions are listed. */
    public int size() {
        return allMatches.isEmpty() ? counts.size() : allMatches.size();
    }

    /** The cursor after the first {@code count} of them, if any follow. */
    public Optional<GrepCursor> after(int count) {
        if (count == 0 || (count == size() && !limited)) {
            return Optional.empty();
        }
        if (allMatches.isEmpty()) {
            return Optional.of(GrepCursor.after(counts.get(count - 1).session(), 0, request.pattern()));
        }
        SessionSummary session = allMatches.get(count - 1).excerpt().session();
        int shown = (int) allMatches.subList(0, count).stream()
                .filter(match -> match.excerpt().session().key().equals(session.key()))
                .count();
        GrepCursor start = request.cursor();
        return Optional.of(
                start != null && start.session().key().equals(session.key())
                        ? new GrepCursor(start.session(), start.shown() + shown, start.checksum())
                        : GrepCursor.after(session, shown, request.pattern()));
    }

    @Override
    public boolean found() {
        return !counts.isEmpty();
    }

    @JsonProperty
    @Nullable
    String next() {
        return after(size()).map(GrepCursor::toString).orElse(null);
    }

    @JsonProperty
    @JsonInclude(NON_NULL)
    @Nullable
    List<Match> matches() {
        return request.countsOnly() ? null : allMatches;
    }

    @JsonProperty
    @JsonInclude(NON_NULL)
    @Nullable
    List<SessionCount> sessions() {
        return request.countsOnly() ? counts : null;
    }
}
