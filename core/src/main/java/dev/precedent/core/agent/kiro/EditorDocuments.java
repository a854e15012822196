package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Extracts the rows of the editor's three kinds of document. */
record EditorDocuments(Path file, EditorStorage storage, RecordSink sink) {
    /** A session has the prompts, and names the execution log of each reply. */
    void session(SourceName source, Json session) throws IOException {
        List<Json> history = session.get("history").items();
        Map<String, Path> logs = new TreeMap<>();
        history.stream()
                .map(EditorDocuments::executionId)
                .forEach(id -> storage.execution(id).ifPresent(log -> logs.put(id, log)));
        if (!sink.wants(
                source,
                version(file)
                        + logs.values().stream().map(EditorDocuments::version).toList())) {
            return;
        }
        Rows rows = new Rows(source, header(session), sink);
        Set<String> added = new HashSet<>();
        List<Json> waiting = new ArrayList<>();
        boolean whole = true;
        for (Json item : history) {
            String id = executionId(item);
            Json execution = logs.containsKey(id) ? JsonFiles.optional(logs.get(id)) : Json.MISSING;
            if (execution.exists()) {
                addMessages(rows, waiting, execution.get("startTime"));
                if (added.add(id)) {
                    Executions.addTo(rows, execution);
                }
            } else {
                whole &= id.isEmpty();
                waiting.add(item.get("message").or(item));
                if (!item.get("message", "role").is("user")) {
                    addMessages(rows, waiting, Json.MISSING);
                }
            }
        }
        addMessages(rows, waiting, Json.MISSING);
        // The editor deletes old logs, whose turns are not undone.
        if (whole) {
            rows.finish();
        }
    }

    private Json header(Json session) {
        Json created = JsonFiles.optional(file.resolveSibling(EditorStorage.SESSION_LIST)).items().stream()
                .filter(item -> item.get("sessionId").is(session.text("sessionId")))
                .map(item -> item.get("dateCreated"))
                .map(Timestamps::unquoted)
                .findFirst()
                .orElse(Json.MISSING);
        return session.only("title")
                .with("project", session.any("workspaceDirectory", "workspacePath"))
                .with("model", session.get("selectedModel"))
                .with("startTime", created);
    }

    /** Moves the messages into the rows. A session has no times, so a prompt gets that of the execution that it started. */
    private static void addMessages(Rows rows, List<Json> messages, Json time) {
        messages.forEach(message -> rows.add(Row.MESSAGE, message.text("id"), message.with("time", time)));
        messages.clear();
    }

    private static String executionId(Json item) {
        return item.get("message", "content").items().stream()
                .filter(part -> part.get("type").is("executionLog"))
                .map(part -> part.text("text"))
                .findFirst()
                .orElse(item.text("executionId"));
    }

    private static String version(Path file) {
        return file.toFile().length() + " " + file.toFile().lastModified();
    }

    /** A log that is not read with its session is that session's subagent or, if the session is gone, a part of it. */
    void execution(SourceName source, Json execution) {
        String id = execution.text("executionId");
        Optional<Path> session = storage.session(source.session());
        boolean named = session.map(JsonFiles::optional).orElse(Json.MISSING).get("history").items().stream()
                .anyMatch(item -> executionId(item).equals(id));
        if ((named && storage.execution(id).isPresent())
                || (session.isPresent() && execution.get("status").is("running") && sink.waitForWriter())) {
            return;
        }
        Rows rows = new Rows(session.isPresent() ? source.ofSubagent(id) : source, project(), sink);
        rows.add(Row.MESSAGE, id, Executions.prompt(execution).with("time", execution.get("startTime")));
        Executions.addTo(rows, execution);
    }

    /** A chat is what the model saw in one execution, without the tools' calls. Its log says more, if there is one. */
    void chat(SourceName source, Json chat) {
        if (storage.execution(chat.text("executionId")).isEmpty()) {
            Rows rows = new Rows(
                    source,
                    project()
                            .with("model", chat.get("metadata", "modelId"))
                            .with("startTime", chat.get("metadata", "startTime")),
                    sink);
            rows.addMessages(chat, "chat", message -> "");
        }
    }

    private Json project() {
        return Json.MISSING.with("project", Json.of(storage.projectOf(file)));
    }
}
