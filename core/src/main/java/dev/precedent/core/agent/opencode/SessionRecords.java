package dev.precedent.core.agent.opencode;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns one session's rows into records, and reports which of them have not been undone. */
final class SessionRecords {
    private static final Pattern SHELL_OUTPUT = Pattern.compile("[/\\\\]shell[/\\\\](\\w+)[/\\\\](sh_\\w+)\\.out]\\s*");

    private final SourceName source;
    private final RecordSink sink;
    private final Path folder;
    private final Set<String> live = new HashSet<>();

    /** @param folder OpenCode's data folder, which holds output that was too long for a row */
    SessionRecords(SourceName source, RecordSink sink, Path folder) {
        this.source = source;
        this.sink = sink;
        this.folder = folder;
    }

    /** Spilled output has no row id, so that its deletion by OpenCode does not mark it as abandoned. */
    static String rowId(Json record) {
        return record.get("type").is("tool_output") ? "" : record.text("type") + " " + record.text("id");
    }

    /** The ids of the named row and all after it. */
    static Set<String> from(String id, List<Json> rows) {
        return rows.stream()
                .map(row -> row.text("id"))
                .dropWhile(other -> !other.equals(id))
                .collect(toSet());
    }

    void session(Json row, Json forkedFrom) {
        add(record("session", row, Map.of("forked_from", forkedFrom)), false);
    }

    /**
     * Adds OpenCode 1 messages.
     *
     * @param firstUndonePart where a revert cuts inside a message; else empty
     */
    void messages(List<Json> messages, List<Json> allParts, Set<String> undone, String firstUndonePart)
            throws IOException {
        Map<String, List<Json>> parts = allParts.stream()
                .collect(groupingBy(part -> part.text("message_id"), LinkedHashMap::new, Collectors.toList()));
        for (Json row : messages) {
            Json data = row.get("data");
            add(record("message", row, Map.of()), undone.contains(row.text("id")));
            // A part's record must be self-contained, since its later versions are archived far from its message.
            Json time = data.get("time").get("created").or(row.get("time_created"));
            Map<String, Json> context = new TreeMap<>(Map.of(
                    "message_role",
                    data.get("role"),
                    "message_time",
                    time,
                    "message_summary",
                    Json.of(data.get("summary").isTrue())));
            List<Json> content = requireNonNullElse(parts.remove(row.text("id")), List.of());
            Set<String> cut = from(firstUndonePart, content);
            for (Json part : content) {
                add(
                        record("part", part, context),
                        undone.contains(row.text("id")) && (cut.isEmpty() || cut.contains(part.text("id"))));
                addSpilledOutput(part.get("data").get("tool"), part.get("data").get("state"), time);
            }
        }
        parts.values().forEach(orphans -> orphans.forEach(part -> add(record("part", part, Map.of()), false)));
    }

    /** Adds an OpenCode 2 message. A migrated copy is skipped, but stays live in case it was archived earlier. */
    void v2Message(Json row, boolean copy, boolean undone, String project) throws IOException {
        Json record = record("session_message", row, Map.of("kind", row.get("type")));
        if (copy) {
            live.add(rowId(record));
            return;
        }
        add(record, undone);
        Json data = row.get("data");
        for (Json item : data.get("content").items()) {
            addSpilledOutput(item.get("name"), item.get("state"), row.get("time_created"));
        }
        if (data.get("output").number("size") > data.get("output").number("cursor")
                && (project + data.text("shellID")).matches("\\w+")) {
            addOutput(
                    folder.resolve("shell").resolve(project).resolve(data.text("shellID") + ".out"),
                    Json.of("shell"),
                    row.get("time_created"));
        }
    }

    void finish() {
        sink.undoAllBut(source, live);
    }

    /** Takes only file names from the row, so that it cannot point outside OpenCode's folder. */
    private void addSpilledOutput(Json tool, Json state, Json time) throws IOException {
        String name = RecordedPaths.lastName(state.get("metadata").text("outputPath"));
        if (name.matches("tool_\\w+")) {
            addOutput(folder.resolve("tool-output").resolve(name), tool, time);
        } else if (state.get("metadata").get("truncated").isTrue()) {
            Matcher path = SHELL_OUTPUT.matcher(PlainText.ofParts(state.get("content")));
            if (path.find()) {
                addOutput(folder.resolve("shell").resolve(path.group(1)).resolve(path.group(2) + ".out"), tool, time);
            }
        }
    }

    private void addOutput(Path file, Json tool, Json time) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) <= Limits.LINE_BYTES) {
            sink.add(
                    source,
                    Json.object(new TreeMap<>(Map.of(
                            "type",
                            Json.of("tool_output"),
                            "id",
                            Json.of(FileNames.name(file, 0)),
                            "tool",
                            tool,
                            "message_time",
                            time,
                            "text",
                            Json.of(JsonFiles.text(file))))));
        }
    }

    private void add(Json record, boolean undone) {
        sink.add(source, record);
        if (!undone) {
            live.add(rowId(record));
        }
    }

    private static Json record(String table, Json row, Map<String, Json> context) {
        Map<String, Json> fields = row.fields();
        fields.putAll(context);
        fields.put("type", Json.of(table));
        return Json.object(fields);
    }
}
