package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the editor's chats: a header, and a "bubble" for each prompt, reply and tool call. */
final class EditorAdapter extends DatabaseAdapter {
    static final String AGENT = "cursor";

    EditorAdapter() {
        super(AGENT, "editor", "ItemTable", EditorChats.TABLE, "composerHeaders");
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return FileNames.name(file, 0).equals("state.vscdb") ? container() : null;
    }

    @Override
    public boolean ignores(Path file) {
        return true;
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn(EditorChats.TABLE, "key");
    }

    /** A copy of the database may have been saved without the table that holds the login. */
    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        try (Database database = new Database(file)) {
            extract(database, sink);
        }
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        if (!database.tables().contains(EditorChats.TABLE)) {
            database.requireEmpty(Set.of("ItemTable"));
        }
        new EditorChats(database, this::source, sink).extract();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events).collapsingIn(row.session());
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(data.any("name", "chatTitle").text(), Title.Origin.GENERATED);
                events.activeAt(data.any("createdAt", "lastSendTime"));
                events.activeAt(data.get("lastUpdatedAt"));
                useModel(data.get("modelConfig").text("modelName"), events);
                message.subagentOf(data.get("subagentInfo").text("parentComposerId"));
            }
            case EditorChats.WORKSPACE -> events.project(data.text());
            default -> bubble(row, message, events);
        }
    }

    private static void bubble(Row row, MessageEvents message, EventCollector events) {
        Json bubble = row.data();
        events.at(Timestamps.parse(bubble.get("createdAt").or(bubble.get("timingInfo", "clientRpcSendTime"))));
        useModel(
                bubble.get("modelInfo", "modelName").or(bubble.get("modelType")).text(), events);
        String text = bubble.any("text", "rawText").text();
        switch (bubble.text("type")) {
            case "1", "user" -> message.prompt(text);
            case "2", "ai" -> {
                message.thinking(bubble.get("thinking").text("text"));
                message.reply(text);
                tool(row.key(), bubble.get("toolFormerData"), message, events);
                events.injected(bubble.get("errorDetails").text("message"));
            }
            default -> events.unknown("bubble/" + bubble.text("type"));
        }
        Json tokens = bubble.get("tokenCount");
        if (tokens.number("inputTokens") + tokens.number("outputTokens") > 0) {
            // Most requests record none.
            events.add(new Event.TokenUsage(
                            row.id(),
                            new Tokens(tokens.number("inputTokens"), tokens.number("outputTokens"), 0, 0, 0),
                            null,
                            "",
                            false)
                    .as(Usage.Basis.PARTIAL));
        }
    }

    private static void useModel(String name, EventCollector events) {
        events.usingModel(name.equals("default") ? "" : name);
    }

    private static void tool(String id, Json call, MessageEvents message, EventCollector events) {
        if (call.text("name").isEmpty()) {
            return;
        }
        Json arguments = call.get("rawArgs").fields().isEmpty() ? call.any("params", "rawArgs") : call.get("rawArgs");
        for (String name : List.of("relativeWorkspacePath", "streamingContent")) {
            boolean onlyInParams = call.text("name").equals("edit_file_v2")
                    && call.get("params", name).exists();
            arguments = onlyInParams ? arguments.with(name, call.get("params", name)) : arguments;
        }
        message.revisableCall(id, ToolDescriptions.of(call.text("name"), arguments), arguments);
        Json result = call.any("result", "error");
        if (call.get("userDecision").is("rejected") || result.get("rejected").isTrue()) {
            events.refused(id, "");
        } else if (Set.of("completed", "error", "cancelled").contains(call.text("status"))) {
            message.result(
                    id,
                    PlainText.of(result),
                    !call.get("status").is("completed")
                            || call.get("additionalData", "status").is("error")
                            || result.any("exitCodeV2", "exitCode").number() != 0);
        }
    }
}
