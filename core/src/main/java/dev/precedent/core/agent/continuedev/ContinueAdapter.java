package dev.precedent.core.agent.continuedev;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FileUris;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a session of Continue. It is one object, rewritten, and has no times. */
final class ContinueAdapter extends RowAdapter {
    private static final String INDEX = "sessions.json";
    private static final String USAGE = "usage";

    ContinueAdapter() {
        super("continue", "history");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return FileNames.name(file, 0).endsWith(".json") && !ignores(file)
                ? source(FileNames.stem(FileNames.name(file, 0)))
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return file.endsWith(INDEX);
    }

    @Override
    protected boolean recognises(Sample sample) {
        boolean current = sample.hasFields("history", "message", "role")
                && (sample.hasFields("workspaceDirectory") || sample.hasFields("contextItems"));
        return current || sample.hasFields("history", "timeline", "step", "chat_context");
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json document = JsonFiles.document(file);
        Json session = Timelines.isTimeline(document) ? Timelines.toSession(document) : document;
        Json header = session.only("sessionId", "title", "workspaceDirectory", "chatModelTitle");
        Rows rows = new Rows(name, header.with("created", session.get("created").or(created(file, session))), sink);
        if (!session.get("history").isArray()) {
            rows.addUnknown(session.without("config"));
        }
        List<Json> history = session.get("history").items();
        // The CLI replaces the history with its summary. What it dropped is not undone, and its ids stay taken.
        String summary = history.stream()
                .filter(item -> !item.get("message", "role").is("system"))
                .limit(1)
                .map(item -> item.text("conversationSummary"))
                .collect(joining());
        addHistory(history, summary, rows);
        if (session.get(USAGE).exists() && !history.isEmpty()) {
            long cached = history.stream()
                    .mapToLong(item ->
                            item.get("message", USAGE, "prompt_tokens_details").number("cached_tokens"))
                    .sum();
            rows.add(USAGE, "", session.get(USAGE).with("cachedInReplies", Json.of(cached)));
        }
        if (summary.isEmpty()) {
            rows.finish();
        }
    }

    private static Json created(Path file, Json session) {
        return JsonFiles.optional(file.resolveSibling(INDEX)).items().stream()
                .filter(item -> item.get("sessionId").is(session.text("sessionId")))
                .map(item -> item.get("dateCreated"))
                .findFirst()
                .orElse(Json.MISSING);
    }

    /** Messages may have no ids, so each is known by its prompt and its place after that. */
    private static void addHistory(List<Json> history, String summary, Rows rows) {
        long turn = Hashes.of(summary);
        Set<String> answered = new HashSet<>();
        for (Json item : history) {
            Json message = item.get("message");
            if (message.get("role").is("user")) {
                turn = Hashes.of(summary, PlainText.ofParts(message.get("content")));
            }
            HistoryItems.callStates(item).stream()
                    .filter(call -> !call.get("output").items().isEmpty())
                    .forEach(call -> answered.add(call.text("toolCallId")));
            // Each log repeats the whole conversation.
            Json model = item.get("promptLogs").items().stream()
                    .map(log -> log.get("modelTitle").or(log.get("completionOptions", "model")))
                    .findFirst()
                    .orElse(Json.MISSING);
            if (!answered.contains(message.text("toolCallId"))) {
                rows.add(
                        Row.MESSAGE,
                        Long.toHexString(turn),
                        item.isObject()
                                ? item.without("promptLogs", "editorState").with("model", model)
                                : item);
            }
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        switch (row.kind()) {
            case Row.SESSION -> {
                events.session(data.text("sessionId"));
                events.title(
                        data.text("title")
                                .replaceFirst(
                                        "(?s)^(?:New Session$|Untitled Session$|\\s*<think>.*?(?:</think>|$))", ""),
                        Title.Origin.GENERATED);
                events.project(FileUris.path(data.text("workspaceDirectory")));
                events.usingModel(data.text("chatModelTitle"));
                events.activeAt(Timestamps.unquoted(data.get("created")));
            }
            case USAGE -> usage(row, events);
            default -> HistoryItems.read(data, row.message(state, events), events);
        }
    }

    /** Whether the input includes the cache depends on the provider. If it is the smaller, it cannot. */
    private static void usage(Row row, EventCollector events) {
        long input = row.data().number("promptTokens");
        // The total leaves out the cache of providers other than Anthropic, which the replies have.
        long read = Math.max(
                row.data().get("promptTokensDetails").number("cachedTokens"),
                row.data().number("cachedInReplies"));
        long written = row.data().get("promptTokensDetails").number("cacheWriteTokens");
        events.otherUsage(
                row.key(),
                "",
                new Tokens(
                        written > 0 || input < read ? input : input - read,
                        row.data().number("completionTokens"),
                        read,
                        written,
                        0),
                row.data().get("totalCost"));
    }
}
