package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.schema.EntryRow;
import java.util.List;
import java.util.Set;

/**
 * What is to be ranked.
 *
 * @param typed the query as it was typed
 * @param fields those that are searched
 * @param furtherMatches further entries that hold some of the words. They count for their exchange and session, and are no hits
 * @param exhaustive whether every selected entry with any of the words is a candidate
 * @param selected how many entries the frequencies of words are counted among
 * @param openings the documents of the first prompts of sessions whose titles match
 * @param commitOutputs the documents in which a commit printed a hash of the query
 */
public record RankingInput(
        String typed,
        List<RankedWord> words,
        Intent intent,
        List<String> fields,
        List<Candidate> candidates,
        List<EntryRow> furtherMatches,
        boolean exhaustive,
        int selected,
        Set<Integer> openings,
        Set<Integer> commitOutputs) {}
