package dev.precedent.core.agent.amp;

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
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a thread, which is one object that is rewritten. */
final class AmpAdapter extends RowAdapter {
    private static final Set<String> ENDED = Set.of("done", "error", "cancelled", "rejected-by-user");

    AmpAdapter() {
        super("amp", "thread");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return FileNames.name(file, 0).endsWith(".json") ? source(FileNames.stem(FileNames.name(file, 0))) : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 0).endsWith(".amptmp");
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasFields("v", "id", "messages") && sample.start().contains("\"T-");
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json thread = JsonFiles.document(file);
        Json tree = thread.get("env", "initial", "trees").items().stream()
                .findFirst()
                .orElse(Json.MISSING);
        Rows rows = new Rows(
                name, thread.only("id", "title", "created", "mainThreadID").with("tree", tree), sink);
        if (!thread.get("messages").isArray()) {
            rows.addUnknown(thread);
        }
        // After a prompt is edited, the numbers are used again. Only the prompt's time is new.
        Json promptTime = Json.MISSING;
        for (Json message : thread.get("messages").items()) {
            promptTime = message.get("meta", "sentAt").or(promptTime);
            rows.add(Row.MESSAGE, message.text("messageId") + " " + promptTime.text(), message);
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        if (row.kind().equals(Row.SESSION)) {
            events.session(data.text("id"));
            events.title(data.text("title"), Title.Origin.GENERATED);
            events.activeAt(data.get("created"));
            events.project(FileUris.path(data.get("tree").text("uri")));
            events.remote(data.get("tree", "repository").text("url"));
            events.onBranch(data.get("tree", "repository").text("ref").replaceFirst("^refs/heads/", ""));
            message.subagentOf(data.text("mainThreadID"));
            return;
        }
        Json usage = data.get("usage");
        events.at(Timestamps.parse(data.get("meta", "sentAt").or(usage.get("timestamp"))));
        events.usingModel(usage.text("model"));
        Consumer<String> onText = switch (data.text("role")) {
            case "user" -> message::prompt;
            case "assistant" -> message::reply;
            default -> events::injected;
        };
        for (Json block : data.get("content").items()) {
            switch (block.text("type")) {
                case "tool_result" -> result(block.text("toolUseID"), block.get("run"), events);
                case "summary" -> message.compaction(PlainText.ofStrings(block.get("summary")));
                case "manual_bash_invocation" -> {
                    message.call(row.key(), "Bash", block.get("args"));
                    result(row.key(), block.get("toolRun"), events);
                }
                case "tool_use", "server_tool_use" -> {
                    if (isComplete(block, data)) {
                        message.call(block.text("id"), block.text("name"), block.get("input"));
                    }
                }
                default -> message.block(block, onText);
            }
        }
        if (!data.get("content").isArray()) {
            events.unknown("message");
        }
        events.contextLimit(usage.number("maxInputTokens"));
        events.usage(
                row.key(),
                new Tokens(
                        usage.number("inputTokens"),
                        usage.number("outputTokens"),
                        usage.number("cacheReadInputTokens"),
                        usage.number("cacheCreationInputTokens"),
                        0));
    }

    /** Older versions do not mark a call whose arguments are still arriving. */
    private static boolean isComplete(Json call, Json message) {
        return call.get("complete").exists()
                ? call.get("complete").isTrue()
                : !message.get("state", "type").is("streaming");
    }

    private static void result(String callId, Json run, EventCollector events) {
        if (run.get("status").is("rejected-by-user")) {
            events.refused(callId, "");
        } else if (ENDED.contains(run.text("status"))) {
            events.result(
                    callId,
                    PlainText.ofOutput(run.any("result", "error", "reason")),
                    Outcome.of(run.get("status").is("done") && run.get("result").number("exitCode") == 0));
        }
    }
}
