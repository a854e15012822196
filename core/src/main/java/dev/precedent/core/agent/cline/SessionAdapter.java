package dev.precedent.core.agent.cline;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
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
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the sessions of Cline's CLI and SDK: a file of messages, with a manifest beside it. */
final class SessionAdapter extends RowAdapter {
    private static final String SUFFIX = ".messages.json";

    SessionAdapter() {
        super("cline", "session");
    }

    /** A subagent's file is in its parent's folder. */
    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        String folder = FileNames.name(file, 1);
        return name.endsWith(SUFFIX)
                ? source(name.equals(folder + SUFFIX) ? folder : folder + "/" + name, Markup.before(name, SUFFIX))
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return file.equals(manifest(file))
                || FileNames.name(file, 0)
                        .matches(".*\\.compaction\\.json|.*hooks\\.jsonl|sessions\\.(db|index\\.json)");
    }

    private static Path manifest(Path file) {
        return file.resolveSibling(FileNames.name(file, 1) + ".json");
    }

    @Override
    public List<Path> companions(Path file) {
        return file.toString().endsWith(SUFFIX) ? List.of(manifest(file)) : List.of();
    }

    @Override
    public List<Path> readWith(Path companion) {
        return companion.equals(manifest(companion))
                ? List.of(companion.resolveSibling(FileNames.name(companion, 1) + SUFFIX))
                : List.of();
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasFields("agent", "sessionId", "messages", "updated_at");
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json document = JsonFiles.document(file);
        Json manifest = JsonFiles.optional(manifest(file));
        boolean lead =
                !document.get("agent").is("subagent") && !document.get("agent").is("teammate");
        Json header = document.only("sessionId", "system_prompt").with("cwd", manifest.get("cwd"));
        Rows rows = new Rows(
                name,
                lead
                        ? header.with("metadata", manifest.get("metadata").only("title", "fork"))
                                .with("interactive", manifest.get("interactive"))
                        : header.with("parent", Json.of(FileNames.name(file, 1))),
                sink);
        // The id of a message of results grows each time that it is saved.
        rows.addMessages(document, "messages", message -> message.text("id").replaceFirst("(_tool_.+?)\\1+$", "$1"));
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        // A fork keeps each message's id and time.
        String id = data.get("ts").exists() ? row.id() + " " + data.text("ts") : row.key();
        MessageEvents message = new MessageEvents(id, true, state, events);
        if (row.kind().equals(Row.SESSION)) {
            header(data, message, events);
            return;
        }
        events.at(Timestamps.parse(data.get("ts")));
        events.usingModel(data.get("modelInfo").text("id"));
        Consumer<String> onText = data.get("role").is("user")
                ? text -> message.promptInside("user_input", text, "mode_notice", "environment_details")
                : message::reply;
        onText.accept(data.text("content"));
        for (Json block : data.get("content").items()) {
            switch (block.text("type")) {
                case "file" -> events.injected(block.text("path") + "\n" + block.text("content"));
                case "tool_result" -> result(block, message);
                default -> message.block(block, onText);
            }
        }
        Json metrics = data.get("metrics");
        long read = metrics.number("cacheReadTokens");
        long written = metrics.number("cacheWriteTokens");
        events.usage(
                id,
                new Tokens(
                        Math.max(0, metrics.number("inputTokens") - read - written),
                        metrics.number("outputTokens"),
                        read,
                        written,
                        0),
                metrics.get("cost"));
    }

    private static void header(Json header, MessageEvents message, EventCollector events) {
        if (!header.text("sessionId").equals(header.text("parent"))) {
            events.session(header.text("sessionId"));
        }
        events.project(header.text("cwd"));
        events.title(header.get("metadata").text("title"), Title.Origin.GENERATED);
        events.parent(header.get("metadata", "fork").text("forkedFromSessionId"));
        message.subagentOf(header.text("parent"));
        if (header.get("interactive").isFalse()) {
            events.kind(SessionKind.SCRIPTED);
        }
        events.injected(header.text("system_prompt"));
    }

    /** One call may cover several files or commands, each with a result of its own. */
    private static void result(Json block, MessageEvents message) {
        Json content = block.get("content").decoded();
        List<Json> results = content.isArray() ? content.items() : List.of(content);
        String output = results.stream()
                .map(result -> result.get("success").exists()
                        ? PlainText.ofOutput(result.get("result")) + "\n" + result.text("error")
                        : PlainText.ofOutput(result))
                .collect(joining("\n"));
        message.result(
                block.text("tool_use_id"),
                output,
                block.get("is_error").isTrue()
                        || results.stream()
                                .anyMatch(result -> result.get("success").isFalse()));
    }
}
