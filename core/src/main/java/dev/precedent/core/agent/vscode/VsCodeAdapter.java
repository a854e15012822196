package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FileUris;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Markup;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a chat, which is one object or a log of changes to it, as a row for each prompt and each response. */
final class VsCodeAdapter extends RowAdapter {
    static final String WITHOUT_FOLDER = "emptyWindowChatSessions";
    private static final String IN_WORKSPACE = "chatSessions";
    private static final String CREATED = "created";
    private static final String RESPONSE = "response";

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
                chat.only("sessionId", "creationDate", "customTitle", "computedTitle", "workingDirectory")
                        .with("project", Json.of(project)),
                sink);
        if (chat.exists() && !chat.get("requests").isArray()) {
            unknown.add(chat);
        }
        chat.get("requests").items().forEach(request -> add(request, rows));
        unknown.forEach(rows::addUnknown);
        rows.finish();
    }

    private static void add(Json request, Rows rows) {
        String id = request.text("requestId");
        Json prompt = request.only(
                        "timestamp",
                        "modelId",
                        "variableData",
                        "confirmation",
                        "isSystemInitiated",
                        "hiddenFromTranscript",
                        "requestHiddenFromTranscript")
                .with("message", request.get("message").without("parts"));
        Json response = request.only(
                        "response", "result", "modelId", "promptTokens", "completionTokens", "responseTimestamp")
                .with("completedAt", request.get("modelState", "completedAt"));
        // An undone request stays in the file until the next is sent. With an undo stop, only part of it was undone.
        Json removal = request.get("shouldBeRemovedOnSend");
        if (!request.get("message").exists()) {
            rows.addUnknown(request);
        } else if (request.get("isHidden").isTrue()
                || (removal.isObject() && !removal.get("afterUndoStop").exists())) {
            rows.addUndone(Row.MESSAGE, id, prompt);
            rows.addUndone(RESPONSE, id, response);
        } else {
            rows.add(Row.MESSAGE, id, prompt);
            rows.add(RESPONSE, id, response);
        }
    }

    /** For the model "auto", older versions give only the displayed name of the one that was chosen. */
    private static String model(Json data) {
        String model = data.get("result", "metadata", "resolvedModel")
                .or(data.get("modelId"))
                .text()
                .replaceFirst("^copilot/", "");
        return model.equals("auto") ? Markup.before(data.get("result").text("details"), " • ") : model;
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        events.usingModel(model(data));
        // A request's id is the same in a copy of the chat.
        String id = row.id().length() > FileNames.UUID_LENGTH ? row.id() : row.key();
        switch (row.kind()) {
            case Row.SESSION -> {
                events.session(data.text("sessionId"));
                events.project(
                        FileUris.path(data.any("workingDirectory", "project").text()));
                state.set(CREATED, data.get("creationDate").number());
                events.title(data.any("customTitle", "computedTitle").text(), Title.Origin.GENERATED);
            }
            case Row.MESSAGE -> {
                events.at(Timestamps.parse(data.get("timestamp")));
                // Early requests have no time.
                events.activeAt(data.get("timestamp").or(Json.of(state.number(CREATED))));
                String text = PlainText.ofParts(data.get("message"));
                if (Stream.of("isSystemInitiated", "hiddenFromTranscript", "requestHiddenFromTranscript")
                                .anyMatch(flag -> data.get(flag).isTrue())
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
