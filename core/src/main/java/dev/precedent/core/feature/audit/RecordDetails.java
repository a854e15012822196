package dev.precedent.core.feature.audit;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.json.SkippedFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a session's records say and its entries do not: who typed a command, and where the user moved the session.
 *
 * <p>Reads a source when first asked, so ask only about a step that is about to become a finding.
 */
final class RecordDetails {
    /** The working folder from each line on, and the lines that the user wrote. */
    private record Lines(NavigableMap<Long, String> folders, Set<Long> byUser) {}

    private final History history;
    private final OriginalRecords originals;
    private final List<Step> steps;
    private final Map<SourceKey, Lines> sources = new HashMap<>();
    private @Nullable List<String> moves;

    RecordDetails(History history, OriginalRecords originals, List<Step> steps) {
        this.history = history;
        this.originals = originals;
        this.steps = steps;
    }

    /** Whether a call is the user's own {@code !} command. */
    boolean typedByUser(Step call) throws IOException {
        return !call.commandLines().isEmpty()
                && linesOf(call).byUser().contains(call.ref().line());
    }

    /** Whether a path lies in a folder where the user continued the session. */
    boolean inLaterFolder(String path) throws IOException {
        if (moves == null) {
            moves = findMoves();
        }
        return moves.stream().anyMatch(folder -> Folders.contains(folder, path));
    }

    /** The recorded folder also follows the agent's own {@code cd}, so only a change across a prompt counts. */
    private List<String> findMoves() throws IOException {
        List<String> found = new ArrayList<>();
        for (int at = 1; at + 1 < steps.size(); at++) {
            if (steps.get(at).role() == Role.USER) {
                String after = folderAt(steps.get(at + 1));
                if (!after.isEmpty() && !after.equals(folderAt(steps.get(at - 1)))) {
                    found.add(Folders.resolve("", after));
                }
            }
        }
        return found;
    }

    private String folderAt(Step step) throws IOException {
        Map.Entry<Long, String> folder =
                linesOf(step).folders().floorEntry(step.ref().line());
        return folder == null ? "" : folder.getValue();
    }

    private Lines linesOf(Step step) throws IOException {
        SourceKey source = step.ref().source();
        Lines lines = sources.get(source);
        if (lines == null) {
            lines = read(source);
            sources.put(source, lines);
        }
        return lines;
    }

    private Lines read(SourceKey source) throws IOException {
        Lines lines = new Lines(new TreeMap<>(), new HashSet<>());
        JsonReader reader = new JsonReader();
        originals.forEachLine(history.checkpoint(source), (number, bytes, start, length) -> {
            Json record =
                    requireNonNullElse(reader.first(bytes, start, start + length, SkippedFields.NONE), Json.MISSING);
            String folder = (record.get("type").is("turn_context") ? record.get("payload") : record).text("cwd");
            if (!folder.isEmpty()) {
                lines.folders().put(number, folder);
            }
            if (record.get("type").is("user")
                    || record.get("payload").get("role").is("user")
                    || record.get("message").get("role").is("bashExecution")) {
                lines.byUser().add(number);
            }
            return true;
        });
        return lines;
    }
}
