package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a chat, which is one object or a log of changes to it, as a row for each prompt and each response. */
final class VsCodeAdapter extends RowAdapter {
    static final String WITHOUT_FOLDER = "emptyWindowChatSessions";
    private static final String IN_WORKSPACE = "chatSessions";

    VsCodeAdapter() {
        super("vscode-copilot", "chat");
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1 || folder.endsWith(IN_WORKSPACE);
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        // A log replaces the object of the same name, which may be left in place.
        return isAmongChats(file) && (name.endsWith(".jsonl") || (name.endsWith(".json") && !isReplaced(file)))
                ? source(FileNames.stem(name))
                : null;
    }

    private static boolean isAmongChats(Path file) {
        return FileNames.name(file, 1).equals(IN_WORKSPACE)
                || FileNames.name(file, 1).equals(WITHOUT_FOLDER);
    }

    private static boolean isReplaced(Path file) {
        return new File(file + "l").length() > 0;
    }

    @Override
    public boolean ignores(Path file) {
        return !isAmongChats(file) || isReplaced(file);
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasFields("requests")
                && (sample.hasFields("responderUsername")
                        || sample.hasFields("initialLocation")
                        || sample.hasFields("requestId", "variableData"))
                && !isReplaced(sample.file());
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        List<Json> unknown = new ArrayList<>();
        Json chat = FileNames.name(file, 0).endsWith(".jsonl")
                ? ChangeLog.replay(JsonFiles.lines(file, sink), unknown::add)
                : JsonFiles.document(file);
        String project =
                FileNames.name(file, 1).equals(IN_WORKSPACE) ? Editors.projectOf(file.resolveSibling("..")) : "";
        Rows rows = new Rows(
                name,
                chat.only("sessionId", "creationDate", "customTitle", "computedTitle")
                        .with("project", Json.of(project)),
                sink);
        if (chat.exists() && !chat.get("requests").isArray()) {
            unknown.add(chat);
        }
        for (Json request : chat.get("requests").items()) {
            rows.add(
                    Row.MESSAGE,
                    request.text("requestId"),
                    request.only("timestamp", "modelId", "variableData", "confirmation", "isSystemInitiated")
                            .with("message", request.get("message").without("parts")));
            rows.add(
                    "response",
                    request.text("requestId"),
                    request.only("response", "result", "modelId", "completionTokens")
                            .with("completedAt", request.get("modelState", "completedAt")));
        }
        unknown.forEach(rows::addUnknown);
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        events.usingModel(data.get("result", "metadata", "resolvedModel")
                .or(data.get("modelId"))
                .text()
                .replaceFirst("^copilot/", ""));
        // A request's id is the same in a copy of the chat.
        String id = row.id().length() > FileNames.UUID_LENGTH ? row.id() : row.key();
        switch (row.kind()) {
            case Row.SESSION -> {
                events.session(data.text("sessionId"));
                events.project(data.text("project"));
                events.title(data.any("customTitle", "computedTitle").text(), Title.Origin.GENERATED);
            }
            case Row.MESSAGE -> {
                events.at(Timestamps.parse(data.get("timestamp")));
                String text = PlainText.ofParts(data.get("message"));
                if (data.get("isSystemInitiated").isTrue()
                        || data.get("confirmation").exists()) {
                    events.injected(text);
                } else {
                    new MessageEvents(id, true, state, events).prompt(text);
                }
            }
            default -> new Response(id, data, state).read(events);
        }
    }
}
