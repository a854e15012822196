package dev.precedent.core.agent.zed;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads threads, each of which is one compressed value that is replaced when it is saved. Messages have no times. */
final class ZedAdapter extends DatabaseAdapter {
    private static final String TABLE = "threads";
    private static final String LAST_SAVE = "last save";

    ZedAdapter() {
        super("zed", "thread", TABLE);
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn(TABLE, "data_type");
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        String columns = database.columns(TABLE).stream()
                .filter(Set.of("summary", "updated_at", "created_at", "parent_id", "folder_paths")::contains)
                .collect(joining(", "));
        for (Json listed : database.rows(
                "select id, summary, updated_at, octet_length(data) as size from threads order by updated_at desc")) {
            String id = listed.text("id");
            if (sink.wants(source(id), listed.toString())) {
                Json row = database.rows("select " + columns + " from threads where id = ?", id)
                        .getFirst();
                add(
                        source(id),
                        row,
                        Json.of(database.text("select data from threads where id = ?", id))
                                .decoded(),
                        sink);
            }
        }
    }

    private static void add(SourceName source, Json row, Json thread, RecordSink sink) {
        Json worktree = thread.get("initial_project_snapshot", "worktree_snapshots").items().stream()
                .findFirst()
                .orElse(Json.MISSING);
        Json header = row.only("summary", "created_at", "parent_id", "folder_paths")
                .with("worktree", worktree.get("worktree_path"))
                .with("git", worktree.get("git_state").only("remote_url", "current_branch"))
                .with("model", thread.get("model", "model"));
        Rows rows = new Rows(source, header, sink);
        if (!thread.get("messages").isArray()) {
            rows.addUnknown(thread);
        }
        String turn = "";
        for (Json message : thread.get("messages").items()) {
            turn = message.get("User").or(message).get("id").or(Json.of(turn)).text();
            rows.add(Row.MESSAGE, turn, message);
        }
        if (!thread.get("messages").items().isEmpty()) {
            rows.add(
                    LAST_SAVE,
                    "",
                    thread.only("cumulative_token_usage", "request_token_usage")
                            .with("updated_at", row.get("updated_at")));
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(data.text("summary").replaceFirst("^New Thread$", ""), Title.Origin.GENERATED);
                events.project(data.any("folder_paths", "worktree")
                        .text()
                        .lines()
                        .findFirst()
                        .orElse(""));
                events.remote(data.get("git").text("remote_url"));
                events.onBranch(data.get("git").text("current_branch"));
                events.usingModel(data.text("model"));
                events.activeAt(data.get("created_at"));
                message.subagentOf(data.text("parent_id"));
            }
            case LAST_SAVE -> {
                events.activeAt(data.get("updated_at"));
                usage(row, events);
            }
            default -> message(data, message, events);
        }
    }

    /** Without a total, there is only the last request of each prompt. */
    private static void usage(Row row, EventCollector events) {
        Tokens total = tokens(row.data().get("cumulative_token_usage"));
        Json requests = row.data().get("request_token_usage");
        Tokens sum = Stream.concat(requests.fields().values().stream(), requests.items().stream())
                .map(ZedAdapter::tokens)
                .reduce(Tokens.NONE, Tokens::plus);
        if (total.total() + sum.total() > 0) {
            events.add(new Event.TokenUsage(row.key(), total.total() > 0 ? total : sum, null, "", false)
                    .as(total.total() > 0 ? Usage.Basis.WHOLE : Usage.Basis.PARTIAL));
        }
    }

    private static Tokens tokens(Json usage) {
        return new Tokens(
                usage.number("input_tokens"),
                usage.number("output_tokens"),
                usage.number("cache_read_input_tokens"),
                usage.number("cache_creation_input_tokens"),
                0);
    }

    private static void message(Json data, MessageEvents message, EventCollector events) {
        if (data.get("User").exists()) {
            List<Json> parts = data.get("User", "content").items();
            message.prompt(parts.stream()
                    .map(part -> part.text("Text") + mention(part.get("Mention", "uri")))
                    .collect(joining()));
            parts.forEach(part -> events.injected(part.get("Mention").text("content")));
        } else if (data.get("Agent").exists()) {
            data.get("Agent", "content").items().forEach(part -> part(part, message, events));
            data.get("Agent", "tool_results").fields().forEach((id, result) -> result(id, result, message));
        } else if (data.get("role").exists()) {
            // Before version 0.3.0.
            Consumer<String> onText =
                    data.get("is_hidden").isTrue() || data.get("role").is("system")
                            ? events::injected
                            : data.get("role").is("user") ? message::prompt : message::reply;
            message.blocks(data.any("segments", "text"), onText);
            data.get("tool_uses")
                    .items()
                    .forEach(call -> message.call(call.text("id"), call.text("name"), call.get("input")));
            data.get("tool_results").items().forEach(result -> result(result.text("tool_use_id"), result, message));
        } else if (data.get("Compaction").exists()) {
            message.compaction(data.get("Compaction").text("Summary"));
        } else if (!data.is("Resume")) {
            events.unknown("message");
        }
    }

    /** The name that stood in the prompt. */
    private static String mention(Json uri) {
        Json target = uri.fields().values().stream().findFirst().orElse(uri);
        return uri.exists()
                ? "@"
                        + RecordedPaths.lastName(
                                target.any("name", "abs_path", "url").or(target).text())
                : "";
    }

    private static void part(Json part, MessageEvents message, EventCollector events) {
        Json call = part.get("ToolUse");
        message.reply(part.text("Text"));
        message.thinking(part.get("Thinking").text("text"));
        if (call.exists() && !call.get("is_input_complete").isFalse()) {
            message.call(call.text("id"), call.text("name"), call.any("raw_input", "input"));
        }
        if (Collections.disjoint(
                part.fields().keySet(), Set.of("Text", "Thinking", "RedactedThinking", "ToolUse", "Image"))) {
            events.unknown("part", part);
        }
    }

    /** An edit's arguments may only describe it, and then its result has the diff. */
    private static void result(String id, Json result, MessageEvents message) {
        Json content = result.get("content");
        String output = (content.isArray() ? content.items() : List.of(content))
                .stream().map(part -> part.get("Text").or(part).text()).collect(joining("\n"));
        message.result(id, output, result.get("is_error").isTrue());
    }
}
