package dev.precedent.core.decode;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.model.ToolUse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tracks the tool calls that have no outcome yet, in the source's saved state. */
record OpenCalls(AdapterState state) {
    private static final String TABLE = "open calls";

    record Call(long key, ToolUse tool, boolean selfCall) {}

    void open(String id, Call call) {
        state.put(
                TABLE,
                id,
                call.key() + "\n" + call.selfCall() + "\n" + call.tool().viewsFiles() + "\n"
                        + String.join(" ", call.tool().labels()) + "\n"
                        + call.tool().name());
    }

    @Nullable
    Call find(String id) {
        String row = state.get(TABLE, id);
        if (row.isEmpty()) {
            return null;
        }
        String[] columns = row.split("\n", 5);
        List<String> labels = columns[3].isEmpty() ? List.of() : List.of(columns[3].split(" ", -1));
        return new Call(
                Long.parseLong(columns[0]),
                ToolUse.of(columns[4], null).withLabels(labels).viewingFiles(Boolean.parseBoolean(columns[2])),
                Boolean.parseBoolean(columns[1]));
    }

    void close(String id) {
        state.remove(TABLE, id);
    }
}
