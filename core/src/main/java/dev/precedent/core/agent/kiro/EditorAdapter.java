package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FileUris;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the sessions, execution logs and chats of the editor before version 1.0. */
final class EditorAdapter extends RowAdapter {
    EditorAdapter() {
        super(KiroAdapter.AGENT, "editor");
    }

    /** A workspace's other folders hold copies of the project's files. */
    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1
                ? folder.toString().matches("(?:workspace-)?sessions|default|\\p{XDigit}{32}")
                : folder.getNameCount() == 2
                        && (folder.startsWith(EditorStorage.SESSIONS) || folder.endsWith(EditorStorage.EXECUTIONS));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        if (EditorStorage.isSession(file) || name.endsWith(".chat")) {
            return source(FileNames.stem(name));
        }
        return FileNames.name(file, 1).equals(EditorStorage.EXECUTIONS) && !name.startsWith(".") ? container() : null;
    }

    @Override
    public boolean ignores(Path file) {
        return file.endsWith(EditorStorage.SESSION_LIST)
                || file.endsWith(EditorStorage.EXECUTION_LIST)
                || FileNames.name(file, 1).equals("kiro.kiroagent");
    }

    @Override
    protected boolean recognises(Sample sample) {
        return (sample.hasFields("history", "message")
                        && (sample.isUnder("kiro.kiroagent", EditorStorage.SESSIONS)
                                || sample.hasFields("executionId", "contextItems")))
                || sample.hasFields("executionId", "workflowType")
                || sample.hasFields("executionId", "chat", "role");
    }

    @Override
    public List<Path> companions(Path file) {
        if (!FileNames.name(file, 2).equals(EditorStorage.SESSIONS)) {
            return List.of();
        }
        Path workspace = EditorStorage.around(file).workspace(file.resolveSibling(""));
        return List.of(workspace.resolve(EditorStorage.EXECUTION_LIST), workspace.resolve(EditorStorage.EXECUTIONS));
    }

    @Override
    public List<Path> readWith(Path companion) {
        if (!companion.endsWith(EditorStorage.EXECUTION_LIST)
                && !FileNames.name(companion, 1).equals(EditorStorage.EXECUTIONS)) {
            return List.of();
        }
        EditorStorage storage = EditorStorage.around(companion);
        return storage.sessionFolders().stream()
                .filter(folder -> companion.startsWith(storage.workspace(folder)))
                .flatMap(folder -> FileNames.matching(folder, "*.json").stream())
                .toList();
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json document = JsonFiles.document(file);
        EditorDocuments documents = new EditorDocuments(file, EditorStorage.around(file), sink);
        if (document.get("history").isArray()) {
            documents.session(name, document);
        } else if (document.get("executionId").exists() && !document.get("chat").exists()) {
            // A session's sources are in the order of their names.
            String part = document.text("startTime") + " " + document.text("executionId");
            documents.execution(
                    source(part, document.any("chatSessionId", "executionId").text()), document);
        } else {
            documents.chat(name, document);
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(data.text("title").replaceFirst("^New Session$", ""), Title.Origin.GENERATED);
                events.project(FileUris.path(data.text("project")));
                events.usingModel(data.text("model"));
                events.activeAt(data.get("startTime"));
            }
            case Executions.ACTION -> Executions.action(row, message, events);
            case Executions.CONTEXT -> Executions.context(data, message, events);
            default -> message(data, message, events);
        }
    }

    private static void message(Json said, MessageEvents message, EventCollector events) {
        Json content = said.get("content");
        String text = content.isArray()
                ? PlainText.ofParts(Json.array(content.items().stream()
                        .filter(part -> !part.get("type").is("executionLog"))
                        .toList()))
                : content.text();
        events.at(Timestamps.parse(said.get("time")));
        switch (said.text("role")) {
            case "user", "human" -> EditorText.prompt(text, message, events);
            case "assistant", "bot" -> EditorText.reply(text, message);
            case "tool" -> events.result("", text, null);
            case "system" -> events.injected(text);
            default -> events.unknown("message/" + said.text("role"));
        }
    }
}
