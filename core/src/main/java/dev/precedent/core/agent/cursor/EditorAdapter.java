package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FileUris;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the editor's chats: a header, and a "bubble" for each prompt, reply and tool call. */
final class EditorAdapter extends DatabaseAdapter {
    static final String AGENT = "cursor";

    /** The type of the empty bubble that marks where the context was summarized. */
    private static final int SUMMARIZED = 22;

    EditorAdapter() {
        super(AGENT, "editor", Workspaces.ITEMS, EditorChats.TABLE, "composerHeaders");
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
        return sample.hasColumn(EditorChats.TABLE, "key")
                || (sample.hasColumn(Workspaces.ITEMS, "key") && Workspaces.hasChats(sample.file()));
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
            database.requireEmpty(Set.of(Workspaces.ITEMS));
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
            // An edited prompt keeps its id, and its first wording must stay searchable.
            default ->
                bubble(
                        row,
                        data.number("type") == Bubbles.PROMPT
                                ? new MessageEvents(row.key(), state, events).collapsingIn(row.session())
                                : message,
                        events);
        }
    }

    private static void bubble(Row row, MessageEvents message, EventCollector events) {
        Json bubble = row.data();
        events.at(Timestamps.parse(
                bubble.any("createdAt", "timestamp").or(bubble.get("timingInfo", "clientRpcSendTime"))));
        useModel(
                bubble.get("modelInfo", "modelName").or(bubble.get("modelType")).text(), events);
        String text = bubble.any("text", "rawText").text();
        switch (bubble.text("type")) {
            case "1", "user" -> {
                bubble.get("workspaceUris").items().forEach(uri -> events.project(FileUris.path(uri.text())));
                TranscriptText.typed(text, message, events);
            }
            case "2", "ai" -> {
                message.thinking(PlainText.ofParts(bubble.any("thinking", "allThinkingBlocks")));
                message.reply(text);
                EditorCalls.read(row.key(), bubble.get(Bubbles.CALL), message, events);
                if (bubble.number("capabilityType") == SUMMARIZED) {
                    events.add(new Event.Compacted());
                }
                events.injected(bubble.get("errorDetails").text("message"));
                if (!bubble.any("text", "rawText", "thinking", Bubbles.CALL).exists() && hasWords(bubble)) {
                    events.unknown("bubble without text");
                }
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

    private static boolean hasWords(Json bubble) {
        return bubble.any("content", "parts", "message").exists()
                || bubble.fields().values().stream()
                        .anyMatch(value -> value.text().strip().contains(" "));
    }

    /** "default" means that Cursor chose one, and does not say which. */
    static void useModel(String name, EventCollector events) {
        events.usingModel(name.equals("default") ? "" : name);
    }
}
