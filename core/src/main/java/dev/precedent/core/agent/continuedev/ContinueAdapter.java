package dev.precedent.core.agent.continuedev;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FileUris;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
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

/** Reads a session of Continue, or of an editor that is built on it. It is one object, rewritten, and has no times. */
public final class ContinueAdapter extends RowAdapter {
    private static final String INDEX = "sessions.json";
    private static final String USAGE = "usage";

    public ContinueAdapter(String agent) {
        super(agent, "history");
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
        return sample.hasFields("history", "message", "role")
                && (sample.hasFields("workspaceDirectory") || sample.hasFields("contextItems"))
                && (agent().equals("continue") || sample.isUnder(agent() + "agent"));
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json session = JsonFiles.document(file);
        Json created = JsonFiles.optional(file.resolveSibling(INDEX)).items().stream()
                .filter(item -> item.get("sessionId").is(session.text("sessionId")))
                .map(item -> item.get("dateCreated"))
                .findFirst()
                .orElse(Json.MISSING);
        Rows rows = new Rows(
                name,
                session.only("sessionId", "title", "workspaceDirectory", "chatModelTitle")
                        .with("created", created),
                sink);
        if (!session.get("history").isArray()) {
            rows.addUnknown(session);
        }
        String turn = "";
        Set<String> answered = new HashSet<>();
        for (Json item : session.get("history").items()) {
            Json message = item.get("message");
            turn = message.get("role").is("user")
                    ? Long.toHexString(Hashes.of(PlainText.ofParts(message.get("content"))))
                    : turn;
            callStates(item).stream()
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
                        turn,
                        item.isObject()
                                ? item.without("promptLogs", "editorState").with("model", model)
                                : item);
            }
        }
        if (session.get(USAGE).exists() && !turn.isEmpty()) {
            rows.add(USAGE, "", session.get(USAGE));
        }
        // The CLI drops what it has summarised, which is not undone.
        if (session.get("history").items().stream()
                .noneMatch(item -> item.get("conversationSummary").exists())) {
            rows.finish();
        }
    }

    private static List<Json> callStates(Json item) {
        return item.get("toolCallState").exists()
                ? List.of(item.get("toolCallState"))
                : item.get("toolCallStates").items();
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
                events.activeAt(
                        data.text("created").matches("\\d{1,18}")
                                ? Json.of(Long.valueOf(data.text("created")))
                                : data.get("created"));
            }
            case USAGE -> usage(row, events);
            default -> item(data, row.message(state, events), events);
        }
    }

    private static void item(Json item, MessageEvents message, EventCollector events) {
        Json said = item.get("message");
        String text = PlainText.ofParts(said.get("content"));
        events.usingModel(item.get("model").or(said.get(USAGE, "model")).text());
        message.thinking(item.get("reasoning").text("text"));
        switch (said.text("role")) {
            case "user" -> {
                message.prompt(text);
                item.get("contextItems").items().forEach(context -> events.injected(context.text("content")));
            }
            case "assistant" -> message.reply(text.equals(item.text("conversationSummary")) ? "" : text);
            case "thinking" -> message.thinking(text);
            case "tool" -> message.result(said.text("toolCallId"), text, false);
            case "system" -> events.injected(text);
            default -> events.unknown("message/" + said.text("role"));
        }
        for (Json call : callStates(item).isEmpty() ? said.get("toolCalls").items() : List.<Json>of()) {
            call(call, Json.MISSING, message);
        }
        for (Json call : callStates(item)) {
            if (!call.get("status").is("generating")) {
                call(call.get("toolCall"), call.get("parsedArgs"), message);
            }
            if (Set.of("done", "errored", "canceled").contains(call.text("status"))) {
                List<Json> output = call.get("output").items();
                message.result(
                        call.text("toolCallId"),
                        output.stream().map(part -> part.text("content")).collect(joining("\n")),
                        !call.get("status").is("done")
                                || output.stream()
                                        .anyMatch(part -> part.text("status").startsWith("Command failed")));
            }
        }
        message.compaction(item.text("conversationSummary"));
    }

    private static void call(Json call, Json parsed, MessageEvents message) {
        message.call(
                call.text("id"),
                call.get("function").text("name").replaceFirst("^builtin_", ""),
                parsed.or(call.get("function", "arguments")));
    }

    /** Whether the input includes the cache depends on the provider. If it is the smaller, it cannot. */
    private static void usage(Row row, EventCollector events) {
        long input = row.data().number("promptTokens");
        long read = row.data().get("promptTokensDetails").number("cachedTokens");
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
