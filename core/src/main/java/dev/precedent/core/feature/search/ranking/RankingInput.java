package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.schema.EntryRow;
import java.util.List;
import java.util.Set;

/**
 * The candidates to rank, with the query and its statistics.
 *
 * @param typed the query text
 * @param furtherMatches entries with some of the words that affect exchange and session features but are not hits
 * @param exhaustive whether every selected entry with any of the words is a candidate
 * @param selected the number of entries over which IDF is computed
 * @param openings the document ids of the first prompts of sessions whose titles match
 * @param commitOutputs the document ids of the outputs of commits whose hashes are in the query
 */
public record RankingInput(
        String typed,
        List<RankedWord> words,
        Intent intent,
        List<String> fields,
        List<Candidate> candidates,
        List<EntryRow> furtherMatches,
        boolean exhaustive,
        long selected,
        Set<Integer> openings,
        Set<Integer> commitOutputs) {}
