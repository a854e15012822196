package dev.precedent.core.feature.read;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Span;
import java.util.function.Predicate;

/** Decides which entries {@code read} shows, and how much of each. */
record EntrySelection(ReadRequest request, Predicate<EntryRow> selected) {
    private static final int CALL_LENGTH = 130;
    private static final int CONTEXT_LENGTH = 1200;
    private static final int MESSAGE_LENGTH = 2000;

    boolean shows(EntryRow row) {
        if (row.superseded() || !selected.test(row)) {
            return false;
        }
        if (!request.filters().roles().isEmpty()) {
            return true;
        }
        return switch (row.role()) {
            case USER, SUMMARY, UNPARSED -> true;
            case ASSISTANT, TOOL_CALL -> !row.delegated() || request.tools();
            case TOOL_RESULT -> request.tools();
            case THINKING -> request.thinking();
            case SYSTEM -> false;
        };
    }

    /** Whether tool calls may be dropped to make room for messages. They may when they are only one-line summaries. */
    boolean mayDropCalls() {
        return request.messagesFirst()
                && request.abridgesCalls()
                && request.filters().roles().isEmpty();
    }

    EntrySelection withoutCalls() {
        return new EntrySelection(request, selected.and(row -> row.role() != Role.TOOL_CALL));
    }

    int length(Entry entry, boolean isContext) {
        if (request.full()) {
            return Integer.MAX_VALUE;
        }
        if (entry.role() == Role.TOOL_CALL && request.abridgesCalls()) {
            return Math.min(CALL_LENGTH, entry.command().map(Span::end).orElse(CALL_LENGTH));
        }
        return isContext || !entry.role().isConversation() ? CONTEXT_LENGTH : MESSAGE_LENGTH;
    }
}
