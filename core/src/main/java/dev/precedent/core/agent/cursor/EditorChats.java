package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Selects the changed chats from one of the editor's databases, which can reach gigabytes and holds the login.
 *
 * <p>Cursor replaces a row to change it, which gives it a higher rowid. So only the keys of the chats, the newest rows and
 * the changed chats' new bubbles are read.
 */
final class EditorChats {
    static final String TABLE = "cursorDiskKV";
    static final String WORKSPACE = "workspace";

    private static final String CHAT = "composerData:";
    private static final String BUBBLE = "bubbleId:";
    /** This many rows before the bookmark are read again, since SQLite reuses the rowids of deleted last rows. */
    private static final int OVERLAP = 64;

    private final Database database;
    private final Function<String, SourceName> sources;
    private final RecordSink sink;
    private final Workspaces workspaces;

    EditorChats(Database database, Function<String, SourceName> sources, RecordSink sink) {
        this.database = database;
        this.sources = sources;
        this.sink = sink;
        workspaces = new Workspaces(database);
    }

    void extract() throws IOException {
        if (database.tables().contains(TABLE)) {
            currentChats();
        }
        if (FileNames.name(database.file(), 2).equals("workspaceStorage")) {
            workspaceChats();
        }
    }

    private void currentChats() throws IOException {
        long last = database.rows("select max(rowid) as last from " + TABLE)
                .getFirst()
                .number("last");
        long unchangedUpTo = sink.bookmark().isEmpty() ? 0 : Math.min(last, Long.parseLong(sink.bookmark())) - OVERLAP;
        Map<String, String> versions = new LinkedHashMap<>();
        for (Json row :
                keys(CHAT, "rowid || ' ' || octet_length(value) as version").reversed()) {
            versions.put(row.text("key").substring(CHAT.length()), row.text("version"));
        }
        for (Json row : database.rows("select key, rowid || ' ' || octet_length(value) as version from %s where %s"
                .formatted(TABLE, Database.isRecent(TABLE)))) {
            if (row.text("key").startsWith(BUBBLE)) {
                versions.merge(
                        row.text("key").split(":", -1)[1],
                        row.text("version"),
                        (one, other) -> Long.toHexString(Hashes.of(one, other)));
            }
        }
        for (Map.Entry<String, String> chat : versions.entrySet()) {
            if (sink.wants(sources.apply(chat.getKey()), chat.getValue())) {
                chat(chat.getKey(), unchangedUpTo);
            }
        }
        sink.bookmark(Long.toString(last));
    }

    /** The keys with a prefix that ends in a colon, oldest first. */
    private List<Json> keys(String prefix, String column) throws IOException {
        return database.rows(
                "select key, %s from %s where key > ? and key < ? order by rowid".formatted(column, TABLE),
                prefix,
                Markup.before(prefix, ":") + ";");
    }

    private Json value(String key) throws IOException {
        return database.value("select value from " + TABLE + " where key = ?", key);
    }

    private void chat(String id, long unchangedUpTo) throws IOException {
        Json chat = value(CHAT + id);
        String prefix = BUBBLE + id + ":";
        Map<String, Long> stored = new LinkedHashMap<>();
        keys(prefix, "rowid as position")
                .forEach(row -> stored.put(row.text("key").substring(prefix.length()), row.number("position")));
        Rows rows = new Rows(sources.apply(id), header(chat), sink);
        if (chat.isString()) {
            rows.addUnknown(Json.of(chat.text().replaceAll("EncryptionKey\" *: *\"[^\"]*", "")));
        }
        if ((!stored.isEmpty() || !chat.get("conversation").items().isEmpty()) && !rows.keep(WORKSPACE, "")) {
            addWorkspace(workspaces.projectOf(id, chat), rows);
        }
        addInline(chat.get("conversation"), rows);
        for (Json listed : chat.get("fullConversationHeadersOnly").items()) {
            String bubble = listed.text("bubbleId");
            Long position = stored.remove(bubble);
            if (position != null && (position > unchangedUpTo || !rows.keep(Row.MESSAGE, bubble))) {
                addBubble(bubble, value(prefix + bubble), rows::add);
            }
        }
        // A bubble that the chat does not list was undone, unless there is no list to go by.
        for (Map.Entry<String, Long> bubble : stored.entrySet()) {
            addBubble(
                    bubble.getKey(),
                    value(prefix + bubble.getKey()),
                    chat.get("fullConversationHeadersOnly").isArray() ? rows::addUndone : rows::add);
        }
        rows.finish();
    }

    /** In 2024 each workspace had its chats in its own database. */
    private void workspaceChats() throws IOException {
        for (Json chat : Stream.concat(
                        Workspaces.item(database, "workbench.panel.aichat.view.aichat.chatdata")
                                .get("tabs")
                                .items()
                                .stream(),
                        Workspaces.item(database, Workspaces.CHATS).get("allComposers").items().stream())
                .toList()) {
            Json bubbles = chat.any("bubbles", "conversation");
            if (!bubbles.items().isEmpty()) {
                Rows rows =
                        new Rows(sources.apply(chat.any("tabId", "composerId").text()), header(chat), sink);
                addWorkspace(Editors.projectOf(database.file().resolveSibling(".")), rows);
                addInline(bubbles, rows);
                rows.finish();
            }
        }
    }

    private static Json header(Json chat) {
        return chat.only(
                "name", "chatTitle", "createdAt", "lastUpdatedAt", "lastSendTime", "modelConfig", "subagentInfo");
    }

    private static void addWorkspace(String project, Rows rows) {
        if (!project.isEmpty()) {
            rows.add(WORKSPACE, "", Json.of(project));
        }
    }

    private static void addInline(Json bubbles, Rows rows) {
        bubbles.items().forEach(bubble -> addBubble(bubble.any("bubbleId", "id").text(), bubble, rows::add));
    }

    private interface RowConsumer {
        void add(String kind, String id, Json data);
    }

    private static void addBubble(String id, Json bubble, RowConsumer rows) {
        Json call = bubble.get("toolFormerData");
        for (String name : call.isObject() ? List.of("rawArgs", "params", "result", "error") : List.<String>of()) {
            call = call.with(name, call.get(name).decoded());
        }
        if (bubble.exists()) {
            rows.add(Row.MESSAGE, id, cleaned(call.isObject() ? bubble.with("toolFormerData", call) : bubble));
        }
    }

    /** Drops encryption keys, the prompt's second copy, and the dozens of empty fields. */
    private static Json cleaned(Json json) {
        if (!json.isObject()) {
            return json.isArray()
                    ? Json.array(json.items().stream().map(EditorChats::cleaned).toList())
                    : json;
        }
        Map<String, Json> fields = json.fields();
        fields.entrySet()
                .removeIf(field -> field.getKey().endsWith("EncryptionKey")
                        || field.getKey().equals("richText")
                        || !field.getValue().exists()
                        || (field.getValue().isArray()
                                && field.getValue().items().isEmpty()));
        fields.replaceAll((name, value) -> cleaned(value));
        return Json.object(fields);
    }
}
