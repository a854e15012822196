package dev.precedent.core.agent.kiro;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the CLI's database, in which each row is a whole conversation. It also holds the login. */
final class ConversationAdapter extends DatabaseAdapter {
    private static final String TABLE = "conversations_v2";
    private static final String OLD_TABLE = "conversations";

    ConversationAdapter() {
        super(
                KiroAdapter.AGENT,
                "conversation",
                TABLE,
                OLD_TABLE,
                "auth_kv",
                "state",
                "history",
                "migrations",
                "extracted_kas_versions");
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn(TABLE, "value")
                || (sample.hasColumn(OLD_TABLE, "value") && sample.hasColumn("auth_kv", "key"));
    }

    /** Either table is enough. */
    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        try (Database database = new Database(file)) {
            if (database.tables().contains(OLD_TABLE)) {
                extract(database, sink);
                return;
            }
        }
        super.extract(file, name, sink);
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        Set<String> seen = new HashSet<>();
        for (String table :
                Stream.of(TABLE, OLD_TABLE).filter(database.tables()::contains).toList()) {
            String updated = database.columns(table).contains("updated_at") ? "updated_at" : "''";
            String id = database.columns(table).contains("conversation_id")
                    ? "conversation_id"
                    : "coalesce(iif(json_valid(value), value ->> 'conversation_id', null), key)";
            for (Json row : database.rows(
                    "select rowid as position, key, %s as id, %s as updated, octet_length(value) as size from %s"
                            .formatted(id, updated, table))) {
                SourceName source = source(row.text("id"));
                if (seen.add(row.text("id")) && sink.wants(source, row.toString())) {
                    add(
                            source,
                            row.only("key"),
                            database.value("select value from " + table + " where rowid = ?", row.text("position")),
                            sink);
                }
            }
        }
    }

    private static void add(SourceName source, Json header, Json conversation, RecordSink sink) {
        Json summary = conversation.get("latest_summary");
        Rows rows = new Rows(
                source,
                header.with("summary", summary.items().stream().findFirst().orElse(summary)),
                sink);
        rows.addMessages(
                conversation,
                "history",
                exchange -> named(exchange).get("assistant").fields().values().stream()
                        .map(reply -> reply.text("message_id"))
                        .collect(joining()));
        // Compaction drops what it has summarised, which is not undone.
        if (!summary.exists()) {
            rows.finish();
        }
    }

    /** The oldest exchanges are pairs. */
    private static Json named(Json exchange) {
        List<Json> pair = exchange.items();
        return pair.size() == 2
                ? Json.MISSING.with("user", pair.getFirst()).with("assistant", pair.getLast())
                : exchange;
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = named(row.data());
        MessageEvents message = row.message(state, events);
        if (row.kind().equals(Row.SESSION)) {
            events.project(data.text("key"));
            message.compaction(data.text("summary"));
            return;
        }
        events.at(Timestamps.parse(
                data.get("user", "timestamp").or(data.get("request_metadata", "request_start_timestamp_ms"))));
        events.usingModel(data.get("request_metadata").text("model_id"));
        for (Json content : data.get("user", "content").fields().values()) {
            for (Json result : content.get("tool_use_results").items()) {
                message.result(
                        result.text("tool_use_id"),
                        result.get("content").items().stream()
                                .map(part -> PlainText.of(part.any("Text", "Json")))
                                .collect(joining("\n")),
                        result.get("status").is("Error"));
            }
            message.prompt(content.text("prompt"));
        }
        for (Json content : data.get("assistant").fields().values()) {
            message.reply(content.text("content"));
            content.get("tool_uses")
                    .items()
                    .forEach(call -> Tools.call(message, call.text("id"), call.text("name"), call.get("args")));
        }
        if (!data.get("user").exists()) {
            events.unknown("exchange");
        }
    }
}
