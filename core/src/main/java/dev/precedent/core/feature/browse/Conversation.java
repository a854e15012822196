package dev.precedent.core.feature.browse;

import dev.precedent.core.feature.activity.SessionRows;
import dev.precedent.core.feature.read.ReadTarget;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolUse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a target opens: those of its session or, if it names a side file or a replaced version, of that file.
 * An entry keeps its index while the session grows.
 *
 * @param target the index of the entry that was named; null if a whole session was
 */
record Conversation(List<EntryRow> rows, @Nullable Integer target, boolean fileAlone) {
    /** A result that is further from its call is a step of its own. */
    private static final int MAX_RESULT_DISTANCE = 200;

    static Conversation of(ReadTarget target, History history) throws IOException {
        List<EntryRow> rows = SessionRows.of(history, target.session());
        return switch (target) {
            case ReadTarget.Around around -> at(around.ref(), rows, history);
            case ReadTarget.Lines lines ->
                at(new Ref(lines.source(), lines.range().first()), rows, history);
            case ReadTarget.FromEnd last ->
                new Conversation(rows, rows.isEmpty() ? null : Math.max(0, rows.size() - last.first()), false);
            case ReadTarget.Whole whole -> new Conversation(rows, null, false);
        };
    }

    private static Conversation at(Ref ref, List<EntryRow> all, History history) throws IOException {
        // A file of plain text is one record, whose refs count its lines.
        if (!history.checkpoint(ref.source()).isPlainText()) {
            history.requireLine(ref);
        }
        boolean inSession = history.sessions().of(ref.source()).transcripts().stream()
                        .anyMatch(source -> source.key().equals(ref.source()))
                || all.stream().anyMatch(row -> row.ref().equals(ref.withoutOffset()));
        List<EntryRow> rows = inSession ? all : history.entries().rowsOf(ref.source());
        Integer found = null;
        for (int index = 0; index < rows.size(); index++) {
            EntryRow row = rows.get(index);
            if (row.source().equals(ref.source())
                    && (found == null
                            || row.line() < ref.line()
                            || (row.line() == ref.line() && isCloser(row, rows.get(found), ref, history)))) {
                found = index;
            }
        }
        return new Conversation(rows, found, !inSession);
    }

    /** Chooses among the entries of one record. A ref without an offset means its message, and not injected text. */
    private static boolean isCloser(EntryRow row, EntryRow earlier, Ref ref, History history) throws IOException {
        return earlier.line() < ref.line()
                || (ref.offset() == 0
                        ? earlier.role() == Role.SYSTEM && row.role() != Role.SYSTEM
                        : history.entries().load(row).location().column() <= ref.offset());
    }

    /** The index at which an entry is shown: that of its call for a result, and else its own. */
    int stepOf(int index, History history) throws IOException {
        if (rows.get(index).role() == Role.TOOL_RESULT) {
            for (int call = index - 1; call >= Math.max(0, index - MAX_RESULT_DISTANCE); call--) {
                if (answers(index, call, history)) {
                    return call;
                }
            }
        }
        return index;
    }

    /** The indexes of a call's results; empty for any other entry. */
    List<Integer> resultsOf(int index, History history) throws IOException {
        List<Integer> results = new ArrayList<>();
        int end = rows.get(index).role() == Role.TOOL_CALL ? Math.min(rows.size(), index + MAX_RESULT_DISTANCE + 1) : 0;
        for (int result = index + 1; result < end; result++) {
            if (isShown(result) && answers(result, index, history)) {
                results.add(result);
            }
        }
        return results;
    }

    /** An earlier version of a text is shown only when it is asked for. */
    boolean isShown(int index) {
        return !rows.get(index).superseded() || isTarget(index);
    }

    boolean isTarget(int index) {
        return target != null && target == index;
    }

    private boolean answers(int result, int call, History history) throws IOException {
        if (!rows.get(result).isPartnerOf(rows.get(call)) || !isShown(call)) {
            return false;
        }
        ToolUse tool = history.entries().load(rows.get(result)).tool();
        return tool != null
                && tool.call()
                        == history.entries().load(rows.get(call)).identity().key();
    }
}
