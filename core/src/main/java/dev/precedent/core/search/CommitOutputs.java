package dev.precedent.core.search;

import dev.precedent.core.history.Entries;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.Needle;
import dev.precedent.core.query.Question;
import dev.precedent.core.ranking.Candidate;
import dev.precedent.core.schema.Row;
import dev.precedent.core.schema.Schema;
import dev.precedent.core.schema.ToolPurpose;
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
    private static final int CHECKED = 20;

    private static final int SHORT_HASH = 7;
    private static final Pattern COMMITS =
            Pattern.compile("\\bgit\\b[^\\n;&|]{0,200} (?:commit|cherry-pick|revert)\\b");

    private CommitOutputs() {}

    /** Their documents. */
    static Set<Integer> among(List<Candidate> candidates, Question question, History history) throws IOException {
        Set<Integer> found = new HashSet<>();
        for (Needle needle : question.needles()) {
            if (needle.commitHash().isPresent()) {
                first(candidates, needle, history).ifPresent(row -> found.add(row.document()));
            }
        }
        return found;
    }

    private static Optional<Row> first(List<Candidate> candidates, Needle hash, History history) throws IOException {
        Entries entries = history.entries();
        BitSet holders = Queries.matches(history.searcher(), hash.toQuery(Schema.WORK));
        String start = hash.commitHash().orElseThrow().substring(0, SHORT_HASH);
        // Git prints "[main 3f2a9c1] Subject". After "commit -q", a log or rev-parse in the same call has the hash.
        Pattern summary = Pattern.compile("(?m)^\\[[^\\]\\n]{1,300} " + start + "[0-9a-f]*\\] ");
        List<Row> outputs = candidates.stream()
                .filter(candidate -> candidate.row().role() == Role.TOOL_RESULT
                        && candidate.row().purpose() != ToolPurpose.READ)
                .filter(candidate -> holders.get(candidate.row().document()))
                .sorted(Candidate.OLDEST_FIRST)
                .limit(CHECKED)
                .map(Candidate::row)
                .toList();
        for (Row output : outputs) {
            if (summary.matcher(entries.load(output).text()).find()) {
                return Optional.of(output);
            }
        }
        Optional<Row> call = outputs.isEmpty() ? Optional.empty() : new Exchanges(entries).partner(outputs.getFirst());
        return call.isPresent()
                        && COMMITS.matcher(entries.load(call.get()).text()).find()
                ? Optional.of(outputs.getFirst())
                : Optional.empty();
    }
}
