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

/** Reads the CLI's database, in which each row is a whole conversation. It also holds the login. */
final class ConversationAdapter extends DatabaseAdapter {
    private static final String TABLE = "conversations_v2";

    ConversationAdapter() {
        super(
                KiroAdapter.AGENT,
                "conversation",
                TABLE,
                "auth_kv",
                "state",
                "history",
                "migrations",
                "extracted_kas_versions");
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn(TABLE, "value");
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        String updated = database.columns(TABLE).contains("updated_at") ? "updated_at" : "''";
        String id =
                database.columns(TABLE).contains("conversation_id") ? "conversation_id" : "value ->> 'conversation_id'";
        for (Json row : database.rows(
                "select rowid as position, key, %s as id, %s as updated, octet_length(value) as size from %s"
                        .formatted(id, updated, TABLE))) {
            SourceName source = source(row.text("id"));
            if (sink.wants(source, row.toString())) {
                Json conversation =
                        database.value("select value from " + TABLE + " where rowid = ?", row.text("position"));
                Rows rows = new Rows(
                        source,
                        row.only("key")
                                .with(
                                        "summary",
                                        conversation.get("latest_summary").items().stream()
                                                .findFirst()
                                                .orElse(Json.MISSING)),
                        sink);
                rows.addMessages(
                        conversation,
                        "history",
                        exchange -> exchange.get("request_metadata").text("request_id"));
                // Compaction drops what it has summarised, which is not undone.
                if (!conversation.get("latest_summary").exists()) {
                    rows.finish();
                }
            }
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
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
                    .forEach(call -> message.call(
                            call.text("id"), call.text("name"), call.get("args").without(KiroAdapter.PURPOSE)));
        }
        if (!data.get("user").exists()) {
            events.unknown("exchange");
        }
    }
}
