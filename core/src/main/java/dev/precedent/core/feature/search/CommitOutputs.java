package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.ToolPurpose;
import dev.precedent.core.model.Role;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds, among the entries that mention a hash, the output of the command that made that commit. */
final class CommitOutputs {
    /** A commit's output is among the first mentions of its hash. */
    private static final int MAX_CHECKED = 20;

    private static final int SHORT_HASH = 7;
    private static final Pattern COMMIT_COMMAND =
            Pattern.compile("\\bgit\\b[^\\n;&|]{0,200} (?:commit|cherry-pick|revert)\\b");

    private CommitOutputs() {}

    /** Returns document ids, at most one for each hash in the query. */
    static Set<Integer> among(List<Candidate> candidates, ParsedQuery parsed, History history) throws IOException {
        Set<Integer> found = new HashSet<>();
        for (QueryTerm queryTerm : parsed.queryTerms()) {
            if (queryTerm.commitHash().isPresent()) {
                first(candidates, queryTerm, history).ifPresent(row -> found.add(row.document()));
            }
        }
        return found;
    }

    private static Optional<EntryRow> first(List<Candidate> candidates, QueryTerm hash, History history)
            throws IOException {
        EntryReader entries = history.entries();
        BitSet mentions = Queries.matches(history.searcher(), hash.toQuery(Schema.TOOL_TEXT));
        String start = hash.commitHash().orElseThrow().substring(0, SHORT_HASH);
        // Git prints "[main 3f2a9c1] Subject". After "commit -q", a log or rev-parse in the same call has the hash.
        Pattern summary = Pattern.compile("(?m)^\\[[^\\]\\n]{1,300} " + start + "[0-9a-f]*\\] ");
        List<EntryRow> outputs = candidates.stream()
                .filter(candidate -> candidate.row().role() == Role.TOOL_RESULT
                        && candidate.row().purpose() != ToolPurpose.READ)
                .filter(candidate -> mentions.get(candidate.row().document()))
                .sorted(Candidate.OLDEST_FIRST)
                .limit(MAX_CHECKED)
                .map(Candidate::row)
                .toList();
        for (EntryRow output : outputs) {
            if (summary.matcher(entries.load(output).text()).find()) {
                return Optional.of(output);
            }
        }
        Optional<EntryRow> call =
                outputs.isEmpty() ? Optional.empty() : new ExchangeFinder(entries).partner(outputs.getFirst());
        return call.isPresent()
                        && COMMIT_COMMAND
                                .matcher(entries.load(call.get()).text())
                                .find()
                ? Optional.of(outputs.getFirst())
                : Optional.empty();
    }
}
