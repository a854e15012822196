package dev.precedent.core.feature.search;

import dev.precedent.core.model.Labelled;
import java.util.List;
import java.util.Map;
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
 * @param notes what else a reader must know to judge the answer
 */
public record SearchResult(
        Match match,
        Map<String, List<String>> missingWords,
        Map<String, String> corrections,
        boolean weak,
        int total,
        boolean totalExact,
        int sessions,
        boolean timedOut,
        int skipped,
        List<Hit> hits,
        @Nullable String next,
        Hidden hidden,
        List<String> notes) {

    public enum Match implements Labelled {
        /** Every hit holds every word, filler aside. */
        ALL,
        PARTIAL,
        NONE
    }

    /**
     * The matches that were left out on purpose.
     *
     * @param injected boilerplate, which {@code --role system} shows
     * @param selfCalls Precedent's own calls and their results
     * @param own the calling session's turns since its last compaction
     */
    public record Hidden(int injected, int copies, int selfCalls, int own) {}
}
