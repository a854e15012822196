package dev.precedent.core.feature.search;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.request.Result;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search.
 *
 * @param missingWords the words that occur nowhere, each with near spellings that do
 * @param corrections the missing words that were searched in another spelling, each with that spelling
 * @param weak whether even the best hit, with its exchange, holds too little of the query to be likely an answer
 * @param total the hits of all pages, with copies collapsed; a lower bound unless {@code totalExact}
 * @param sessions how many sessions those are in
 * @param skipped how many hits the earlier pages hold
 * @param next the cursor of the next page
 * @param notes warnings and hints for the reader
 */
@JsonPropertyOrder({"match", "missing_words"})
public record SearchResult(
        Match match,
        @JsonProperty("suggestions") Map<String, List<String>> missingWords,
        Map<String, String> corrections,
        boolean weak,
        int total,
        boolean totalExact,
        @JsonIgnore int sessions,
        boolean timedOut,
        @JsonIgnore int skipped,
        List<Hit> hits,
        @Nullable String next,
        Hidden hidden,
        List<String> notes)
        implements Result {

    public enum Match implements Labelled {
        /** Every hit holds every word, apart from stop words. */
        ALL,
        PARTIAL,
        NONE;

        static Match of(boolean anyHit, boolean everyWord) {
            if (!anyHit) {
                return NONE;
            }
            return everyWord ? ALL : PARTIAL;
        }
    }

    /**
     * The matches that were left out on purpose.
     *
     * @param injected boilerplate, which {@code --role system} shows
     * @param selfCalls Precedent's own calls and their results
     * @param own the calling session's turns since its last compaction
     */
    public record Hidden(
            int injected,
            int copies,
            @JsonProperty("echoes") int selfCalls,
            int own) {}

    @Override
    public boolean found() {
        return !hits.isEmpty();
    }

    @JsonProperty("missing_words")
    Set<String> wordsNotFound() {
        return missingWords.keySet();
    }
}
