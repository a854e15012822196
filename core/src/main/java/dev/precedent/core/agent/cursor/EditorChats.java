package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Selects the changed chats from one of the editor's databases, which can reach gigabytes and holds the login. It reads only
 * the keys of the chats, the newest rows, and the changed chats' changed bubbles.
 */
final class EditorChats {
    static final String TABLE = "cursorDiskKV";
    static final String BUBBLE = "bubbleId:";
    /** The kind of the row that names the project. */
    static final String WORKSPACE = "workspace";

    private static final String CHAT = "composerData:";

    /** The first bubble of each chat. Each step is one look-up in the index of keys. */
    private static final String FIRST_BUBBLES = """
            with recursive first(key) as (
              select min(key) from cursorDiskKV where key > 'bubbleId:'
              union all
              select (select min(key) from cursorDiskKV
                      where key > max(first.key, substr(first.key, 1, 8 + instr(substr(first.key, 10), ':')) || ';'))
              from first where first.key < 'bubbleId;')
            select key from first where key glob 'bubbleId:*:*'""";

    private final Database database;
    private final Function<String, SourceName> sources;
    private final RecordSink sink;
    private final Workspaces workspaces;
    private final Bubbles bubbles;

    EditorChats(Database database, Function<String, SourceName> sources, RecordSink sink) {
        this.database = database;
        this.sources = sources;
        this.sink = sink;
        workspaces = new Workspaces(database);
        bubbles = new Bubbles(database);
    }

    void extract() throws IOException {
        if (database.tables().contains(TABLE)) {
            changedChats();
        }
        String project = Editors.projectOf(database.file().resolveSibling("."));
        for (Json chat : Workspaces.chatsIn(database)) {
            Rows rows = new Rows(sources.apply(chat.any("tabId", "composerId").text()), header(chat), sink);
            addWorkspace(project, rows);
            addInline(chat, rows);
            rows.finish();
        }
        // A workspace may list a chat only after the chat was archived.
        for (String id : project.isEmpty() ? List.<String>of() : Workspaces.listedIn(database)) {
            if (sink.wants(sources.apply(id), project)) {
                Rows.supplement(sources.apply(id), WORKSPACE, Json.of(project), sink);
            }
        }
    }

    private void changedChats() throws IOException {
        RecentBubbles recent = new RecentBubbles(database, sink.bookmark());
        Map<String, String> versions = new LinkedHashMap<>();
        for (Json row : keys(CHAT, RecentBubbles.VERSION).reversed()) {
            versions.put(row.text("key").substring(CHAT.length()), row.text("version"));
        }
        // Bubbles may outlive their chat's own row.
        database.rows(FIRST_BUBBLES)
                .forEach(row -> versions.putIfAbsent(row.text("key").split(":", -1)[1], ""));
        recent.byChat().forEach((id, version) -> versions.merge(id, version, String::concat));
        for (Map.Entry<String, String> chat : versions.entrySet()) {
            if (sink.wants(sources.apply(chat.getKey()), chat.getValue())) {
                chat(chat.getKey(), recent);
            }
        }
        sink.bookmark(recent.bookmark());
    }

    /** The keys with a prefix that ends in a colon, oldest first. */
    private List<Json> keys(String prefix, String column) throws IOException {
        return database.rows(
                "select key, %s from %s where key > ? and key < ? and value is not null order by rowid"
                        .formatted(column, TABLE),
                prefix,
                Markup.before(prefix, ":") + ";");
    }

    private Json value(String key) throws IOException {
        return database.value("select value from " + TABLE + " where key = ?", key);
    }

    private void chat(String id, RecentBubbles recent) throws IOException {
        Json chat = value(CHAT + id);
        String prefix = BUBBLE + id + ":";
        Map<String, Boolean> changed = new LinkedHashMap<>();
        for (Json row : keys(prefix, "rowid as position")) {
            changed.put(
                    row.text("key").substring(prefix.length()),
                    recent.hasChanged(row.text("key"), row.number("position")));
        }
        Rows rows = new Rows(sources.apply(id), header(chat), sink);
        if (chat.isString()) {
            rows.addUnknown(Json.of(chat.text().replaceAll("EncryptionKey\" *: *\"[^\"]*", "")));
        } else if (changed.isEmpty() && Bubbles.inline(chat).isEmpty()) {
            // It is a draft, or all its bubbles were deleted to save space, which undoes nothing.
            addUnknownLayout(chat, rows);
            return;
        }
        if (!rows.keep(WORKSPACE, "")) {
            String project = workspaces.projectOf(id, chat);
            if (project.isEmpty() && workspaces.hasFailed() && sink.waitForProject(sources.apply(id))) {
                return;
            }
            addWorkspace(project, rows);
        }
        addInline(chat, rows);
        Json list = chat.get("fullConversationHeadersOnly");
        // An edited prompt is the last one, however old its row is.
        list.items().reversed().stream()
                .filter(listed -> listed.number("type") == Bubbles.PROMPT)
                .findFirst()
                .ifPresent(prompt -> changed.replace(prompt.text("bubbleId"), true));
        for (String bubble : list.isArray()
                ? list.items().stream().map(listed -> listed.text("bubbleId")).toList()
                : List.copyOf(changed.keySet())) {
            Boolean hasChanged = changed.remove(bubble);
            if (hasChanged != null && (hasChanged || !rows.keep(Row.MESSAGE, bubble))) {
                rows.add(Row.MESSAGE, bubble, bubbles.archived(value(prefix + bubble)));
            }
        }
        for (Map.Entry<String, Boolean> unlisted : changed.entrySet()) {
            if (unlisted.getValue()) {
                rows.addUndone(Row.MESSAGE, unlisted.getKey(), bubbles.archived(value(prefix + unlisted.getKey())));
            }
        }
        rows.finish();
    }

    /** Adds any field that has the text of a bubble that the chat lists. */
    private void addUnknownLayout(Json chat, Rows rows) throws IOException {
        for (Json listed : chat.get("fullConversationHeadersOnly").items().stream()
                .limit(1)
                .toList()) {
            for (Json field : chat.fields().values()) {
                if (field.toString().contains(listed.text("bubbleId"))
                        && field.toString().contains("\"text\"")) {
                    rows.addUnknown(bubbles.archived(field));
                }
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

    private void addInline(Json chat, Rows rows) throws IOException {
        for (Json bubble : Bubbles.inline(chat)) {
            rows.add(Row.MESSAGE, bubble.any("bubbleId", "id").text(), bubbles.archived(bubble));
        }
    }
}
