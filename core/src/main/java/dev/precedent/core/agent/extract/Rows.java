package dev.precedent.core.agent.extract;

import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes one session's current rows to a sink, in order. Not thread-safe. */
public final class Rows {
    private final SourceName source;
    private final RecordSink sink;
    private final Map<String, Integer> occurrences = new HashMap<>();
    private final Set<String> live = new HashSet<>();
    private @Nullable Json header;

    /** @param header describes the session. It waits for the first row, so that an empty session is not stored */
    public Rows(SourceName source, Json header, RecordSink sink) {
        this.source = source;
        this.header = header;
        this.sink = sink;
    }

    static String rowId(Json record) {
        return record.get("kind").exists() ? record.text("kind") + " " + record.text("id") : "";
    }

    /** Adds a row. An id that repeats is numbered, so the messages of a turn may all have their prompt's. */
    public void add(String kind, String id, Json data) {
        live.add(rowId(emit(kind, id, data)));
    }

    /** Adds a row that the file still has, but that is no longer part of the conversation. */
    public void addUndone(String kind, String id, Json data) {
        emit(kind, id, data);
    }

    /** Adds data of a shape that the adapter does not know, to be counted and searched as plain text. */
    public void addUnknown(Json data) {
        add(RowAdapter.UNKNOWN, Long.toHexString(Hashes.of(data.toString())), data);
    }

    /** Adds the items of a list as messages. Anything but a list is added as unknown, with the document around it. */
    public void addMessages(Json document, String list, Function<Json, String> id) {
        if (!document.get(list).isArray()) {
            addUnknown(document);
        }
        document.get(list).items().forEach(message -> add(Row.MESSAGE, id.apply(message), message));
    }

    /** Keeps a row without reading it again. Returns false if the archive does not have it. */
    public boolean keep(String kind, String id) {
        String rowId = rowId(record(kind, id, Json.MISSING));
        boolean held = sink.holds(source, rowId);
        if (held) {
            live.add(rowId);
            addHeader();
        }
        return held;
    }

    /** Gives a session that was archived from another file a row of this kind, unless it has one. */
    public static void supplement(SourceName source, String kind, Json data, RecordSink sink) {
        Json record = record(kind, "", data);
        if (sink.holds(source, rowId(record(Row.SESSION, "", Json.MISSING))) && !sink.holds(source, rowId(record))) {
            sink.add(source, record);
        }
    }

    /** Marks the archived rows that were not added or kept, and so have been deleted, as undone. */
    public void finish() {
        live.add(rowId(record(Row.SESSION, "", Json.MISSING)));
        sink.undoAllBut(source, live);
    }

    private Json emit(String kind, String id, Json data) {
        addHeader();
        int occurrence = occurrences.merge(kind + " " + id, 1, Integer::sum);
        Json record = record(kind, occurrence == 1 ? id : id + "#" + occurrence, data);
        sink.add(source, record);
        return record;
    }

    private void addHeader() {
        if (header != null) {
            sink.add(source, record(Row.SESSION, "", header));
            header = null;
        }
    }

    private static Json record(String kind, String id, Json data) {
        return Json.MISSING.with("kind", Json.of(kind)).with("id", Json.of(id)).with("data", data);
    }
}
