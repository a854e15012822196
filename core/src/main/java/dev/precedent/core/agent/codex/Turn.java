package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.DuplicateRecords;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Tracks the current turn of a Codex conversation in the adapter state. */
record Turn(RawRecord record, AdapterState state) {
    private static final String ID = "turn";
    private static final String FOLDER = "folder";
    private static final String SUBAGENT = "subagent";
    private static final String COUNTS = "counts";
    private static final String REPLIED = "replied";
    private static final String PROMPT_LINES = "prompt lines";

    void begin(String id) {
        if (!id.isEmpty()) {
            state.set(ID, id);
            state.clear(COUNTS);
            state.set(REPLIED, "");
            Stream.of(Role.ASSISTANT, Role.THINKING, Role.TOOL_CALL).forEach(this::stopMatching);
        }
    }

    DuplicateRecords duplicates(Role role) {
        return new DuplicateRecords(state, role.label());
    }

    /** A prompt and its event may lie on either side of a turn's start, but not of a reply. */
    void replied() {
        state.set(REPLIED, "yes");
        stopMatching(Role.USER);
    }

    private void stopMatching(Role role) {
        duplicates(role).keepAllCopies();
        duplicates(role).forgetOriginals();
    }

    boolean hasReply() {
        return !state.get(REPLIED).isEmpty();
    }

    String id() {
        String id = state.get(ID);
        return id.isEmpty() ? record.source().name() : id;
    }

    /** Legacy items have no id, and forks change their times, so the fallback is the turn and position. */
    String idOf(Json item, Role role) {
        String fallback = next(role.name());
        String id = item.text("id");
        return id.isEmpty() || id.equals("REDACTED") ? fallback : id;
    }

    /** Events are numbered separately, so that an item's id does not depend on them. */
    String idOfCopy(Role role) {
        return next(role.name() + " event");
    }

    private String next(String kind) {
        String count = state.get(COUNTS, kind);
        int index = count.isEmpty() ? 0 : Integer.parseInt(count) + 1;
        state.put(COUNTS, kind, Integer.toString(index));
        return id() + " " + kind + " " + index;
    }

    void setFolder(String folder) {
        if (!folder.isEmpty()) {
            state.set(FOLDER, folder);
        }
    }

    String resolve(String path) {
        String folder = state.get(FOLDER);
        return RecordedPaths.resolve(folder.isEmpty() ? null : folder, path);
    }

    void bySubagent() {
        state.set(SUBAGENT, "yes");
    }

    boolean isSubagent() {
        return !state.get(SUBAGENT).isEmpty();
    }

    void prompted() {
        state.put(PROMPT_LINES, Long.toString(record.line()), "");
    }

    void rollBack(long turns, EventCollector events) {
        List<String> lines = state.keys(PROMPT_LINES);
        List<String> undone = lines.subList((int) Math.max(0, lines.size() - Math.max(0, turns)), lines.size());
        if (!undone.isEmpty()) {
            events.rewoundTo(undone.getFirst());
            undone.forEach(line -> state.remove(PROMPT_LINES, line));
        }
    }
}
