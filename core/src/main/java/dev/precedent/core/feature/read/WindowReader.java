package dev.precedent.core.feature.read;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.TeamOrigin;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one {@code read} request, and builds a window for each of its targets. */
final class WindowReader {
    /** The characters reserved for a session's heading and the suggested next commands. */
    private static final int WINDOW_OVERHEAD = 330;

    private static final int CONTEXT_MESSAGES = 2;
    private static final int CONTEXT_ENTRIES = 7;

    /** The characters for an entry that shares the requested record, if it is injected text or room is short. */
    private static final int SHORT_LENGTH = 200;

    private final History history;
    private final ExcerptFactory excerpts;
    private final ReadRequest request;
    private final EntrySelection selection;

    WindowReader(History history, Scope scope, ExcerptFactory excerpts, ReadRequest request) throws IOException {
        this.history = history;
        this.excerpts = excerpts;
        this.request = request;
        selection = new EntrySelection(request, scope.rows());
    }

    List<Window> run() throws IOException {
        List<Window> windows = new ArrayList<>();
        int left = request.maxCharacters();
        for (String argument : request.targets()) {
            int share = left / (request.targets().size() - windows.size());
            CharacterBudget budget = new CharacterBudget(excerpts, share - Math.min(WINDOW_OVERHEAD, share / 3));
            windows.add(window(ReadTarget.parse(argument, history), budget));
            left -= share - Math.max(0, budget.remaining());
        }
        return windows;
    }

    private Window window(ReadTarget target, CharacterBudget budget) throws IOException {
        Session session = target.session();
        return switch (target) {
            case ReadTarget.Around around
            when excerpts.isPlainText(around.ref().source()) ->
                plainText(session, around.ref(), Long.MAX_VALUE, budget);
            case ReadTarget.Lines lines
            when excerpts.isPlainText(lines.source()) ->
                plainText(
                        session,
                        new Ref(lines.source(), lines.range().first()),
                        lines.range().last(),
                        budget);
            case ReadTarget.Around around -> around(session, around.ref(), budget);
            case ReadTarget.Lines lines -> {
                history.requireLine(new Ref(lines.source(), lines.range().first()));
                List<EntryRow> rows = rows(session, lines.source());
                int from = firstAt(rows, lines.source(), lines.range().first());
                yield lines.range().last() == Long.MAX_VALUE
                        ? rowRange(session, rows, from, rows.size(), request.tail(), budget)
                        : closedRange(
                                session,
                                rows,
                                from,
                                firstAt(rows, lines.source(), lines.range().last() + 1),
                                budget);
            }
            case ReadTarget.FromEnd fromEnd -> {
                List<EntryRow> rows = rows(session, null);
                yield rowRange(
                        session,
                        rows,
                        0,
                        stepBack(rows, rows.size(), fromEnd.last() - 1),
                        fromEnd.first() - fromEnd.last() + 1,
                        budget);
            }
            case ReadTarget.Whole whole -> {
                List<EntryRow> rows = rows(session, null);
                yield rowRange(session, rows, 0, rows.size(), request.tail(), budget);
            }
        };
    }

    /** The rows of the current transcripts in order, or of the requested source alone if it is not one of them. */
    private List<EntryRow> rows(Session session, @Nullable SourceKey requested) throws IOException {
        List<SourceKey> sources =
                session.transcripts().stream().map(Checkpoint::key).toList();
        List<EntryRow> rows = new ArrayList<>();
        for (SourceKey source : requested == null || sources.contains(requested) ? sources : List.of(requested)) {
            rows.addAll(history.entries().rowsOf(source));
        }
        return rows;
    }

    /** The index of the source's first row at or after a line. */
    private static int firstAt(List<EntryRow> rows, SourceKey source, long line) {
        int after = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).source().equals(source)) {
                if (rows.get(i).line() >= line) {
                    return i;
                }
                after = i + 1;
            }
        }
        return after;
    }

    /** Steps back from {@code end} over {@code count} visible rows, and returns the index reached. */
    private int stepBack(List<EntryRow> rows, int end, int count) {
        int index = end;
        for (int left = count; left > 0 && index > 0; ) {
            left -= selection.shows(rows.get(--index)) ? 1 : 0;
        }
        return index;
    }

    /** If the range does not fit, tool calls are dropped so that more of its messages do. */
    private Window closedRange(Session session, List<EntryRow> rows, int from, int to, CharacterBudget budget)
            throws IOException {
        EntrySelection messages = selection.withoutCalls();
        if (request.tail() == null && request.maxCharacters() < Integer.MAX_VALUE && selection.mayDropCalls()) {
            NavigableMap<Integer, Excerpt> trial =
                    fill(rows, from, to, false, selection, new CharacterBudget(excerpts, budget.remaining()));
            if (!trial.isEmpty()
                    && rows.subList(trial.lastKey() + 1, to).stream().anyMatch(messages::shows)) {
                return toWindow(
                        session,
                        rows,
                        fill(rows, from, to, false, messages, budget),
                        budget,
                        null,
                        "tool calls are left out to make room; a shorter range or a greater --max-chars shows them");
            }
        }
        return rowRange(session, rows, from, to, request.tail(), budget);
    }

    private Window rowRange(
            Session session, List<EntryRow> rows, int from, int to, @Nullable Integer tail, CharacterBudget budget)
            throws IOException {
        int first = tail == null ? from : Math.max(from, stepBack(rows, to, tail));
        NavigableMap<Integer, Excerpt> shown = fill(rows, first, to, tail != null, selection, budget);
        return toWindow(
                session,
                rows,
                shown,
                budget,
                null,
                shown.isEmpty() ? "no entry here is shown by default; try --tools, --thinking or --role system" : null);
    }

    /** Builds excerpts for as many rows from {@code first} up to {@code to} as fit, keyed by row index. */
    private NavigableMap<Integer, Excerpt> fill(
            List<EntryRow> rows, int first, int to, boolean backwards, EntrySelection filter, CharacterBudget budget)
            throws IOException {
        NavigableMap<Integer, Excerpt> shown = new TreeMap<>();
        for (int i = 0; i < to - first; i++) {
            int index = backwards ? to - 1 - i : first + i;
            if (filter.shows(rows.get(index))) {
                Entry entry = history.entries().load(rows.get(index));
                int length = filter.length(entry, false);
                // The next window starts at a whole line, so all entries of the first record must be shown.
                boolean needed = shown.isEmpty()
                        || (i > 0
                                && !backwards
                                && rows.get(shown.firstKey())
                                        .ref()
                                        .equals(rows.get(index).ref()));
                Excerpt excerpt = needed ? budget.takeAnyway(entry, 0, length) : budget.take(entry, 0, length);
                if (excerpt == null) {
                    break;
                }
                shown.put(index, excerpt);
            }
        }
        return shown;
    }

    private Window around(Session session, Ref ref, CharacterBudget budget) throws IOException {
        history.requireLine(ref);
        List<EntryRow> rows = rows(session, ref.source());
        int from = firstAt(rows, ref.source(), ref.line());
        int to = firstAt(rows, ref.source(), ref.line() + 1);
        Deque<Integer> before = neighbours(rows, from - 1, -1, ref);
        Deque<Integer> after = neighbours(rows, to, 1, ref);
        if (request.messagesFirst() && request.context() == null && from < to && !after.isEmpty()) {
            lastReply(rows, from).stream()
                    .filter(reply -> reply > after.getLast())
                    .forEach(after::add);
        }
        NavigableMap<Integer, Excerpt> shown = new TreeMap<>();
        boolean alone = (before.isEmpty() && after.isEmpty()) || request.full();
        // Reserve more room for the neighbours of thinking and tool text, which mean less without context.
        int reserved = alone
                ? 0
                : budget.remaining() / (from < to && rows.get(from).role().isConversation() ? 4 : 2);
        for (int index = from; index < to; index++) {
            Entry entry = history.entries().load(rows.get(index));
            int start = excerpts.indexOf(entry, ref);
            if (start < entry.text().length()) {
                // Injected text in the same record must not use up the budget of the message itself.
                int maxLength = entry.role() == Role.SYSTEM && to - from > 1 && start == 0 && !alone
                        ? SHORT_LENGTH
                        : budget.remaining() - reserved;
                Excerpt excerpt = shown.isEmpty()
                        ? budget.takeAnyway(entry, start, maxLength)
                        : budget.take(entry, start, Math.max(maxLength, SHORT_LENGTH));
                if (excerpt != null) {
                    shown.put(index, excerpt);
                }
            }
        }
        if (from < to && shown.isEmpty()) {
            throw PrecedentException.usage(
                    "The text of %s ends before character %d.".formatted(ref.record(), ref.offset()));
        }
        while (!before.isEmpty() || !after.isEmpty()) {
            addNearest(after, rows, shown, budget);
            addNearest(before, rows, shown, budget);
        }
        return toWindow(
                session,
                rows,
                shown,
                budget,
                ref,
                from < to
                        ? null
                        : "line %d %s; these entries surround it"
                                .formatted(
                                        ref.line(),
                                        session.isOwn()
                                                ? "is bookkeeping or repeats another"
                                                : "has no published entry"));
    }

    /** The index of the last reply to a prompt, however many tool calls come between them. */
    private OptionalInt lastReply(List<EntryRow> rows, int index) {
        EntryRow prompt = rows.get(index);
        return IntStream.range(index + 1, prompt.role() == Role.USER ? rows.size() : 0)
                .takeWhile(next -> rows.get(next).source().equals(prompt.source())
                        && rows.get(next).turn() == prompt.turn())
                .filter(next -> rows.get(next).role() == Role.ASSISTANT && selection.shows(rows.get(next)))
                .max();
    }

    private Deque<Integer> neighbours(List<EntryRow> rows, int start, int step, Ref ref) {
        Integer context = request.context();
        int entries = context != null ? context : ref.offset() > 0 ? 0 : CONTEXT_ENTRIES;
        int messages = context != null ? context : CONTEXT_MESSAGES;
        Deque<Integer> found = new ArrayDeque<>();
        for (int index = start;
                index >= 0 && index < rows.size() && found.size() < entries && messages > 0;
                index += step) {
            if (selection.shows(rows.get(index))) {
                found.add(index);
                messages -= rows.get(index).role().isConversation() ? 1 : 0;
            }
        }
        return found;
    }

    private void addNearest(
            Deque<Integer> side, List<EntryRow> rows, Map<Integer, Excerpt> shown, CharacterBudget budget)
            throws IOException {
        Integer index = side.poll();
        if (index != null) {
            Entry entry = history.entries().load(rows.get(index));
            Excerpt excerpt = budget.take(entry, 0, selection.length(entry, true));
            if (excerpt == null) {
                side.clear();
            } else {
                shown.put(index, excerpt);
            }
        }
    }

    private Window plainText(Session session, Ref ref, long lastLine, CharacterBudget budget) throws IOException {
        List<EntryRow> rows = history.entries().rowsOf(ref.source());
        int index = firstAt(rows, ref.source(), ref.line() + 1) - 1;
        Entry entry = index < 0 ? null : history.entries().load(rows.get(index));
        if (entry == null || excerpts.indexOf(entry, ref) == entry.text().length()) {
            throw PrecedentException.notFound("%s ends before %s.".formatted(ref.source(), ref));
        }
        Integer context = request.context();
        int start = excerpts.indexOf(
                entry, context == null || ref.offset() > 0 ? ref : new Ref(ref.source(), ref.line() - context));
        long last = context == null ? lastLine : ref.line() + context;
        int end = last == Long.MAX_VALUE
                ? entry.text().length()
                : excerpts.indexOf(entry, new Ref(ref.source(), last + 1));
        Excerpt excerpt = budget.takeAnyway(entry, start, end - start);
        String later = excerpt.rest() == null && index + 1 < rows.size()
                ? rows.get(index + 1).ref().record()
                : null;
        return new Window(excerpts.summary(session), List.of(excerpt), List.of(), ref, null, later, Map.of(), null);
    }

    private Window toWindow(
            Session session,
            List<EntryRow> rows,
            NavigableMap<Integer, Excerpt> shown,
            CharacterBudget budget,
            @Nullable Ref requested,
            @Nullable String note) {
        Map<Role, Integer> hidden = new EnumMap<>(Role.class);
        String earlier = null;
        String later = null;
        if (!shown.isEmpty()) {
            for (int index = shown.firstKey(); index < shown.lastKey(); index++) {
                if (!shown.containsKey(index) && !rows.get(index).superseded()) {
                    hidden.merge(rows.get(index).role(), 1, Integer::sum);
                }
            }
            earlier = rows.subList(0, shown.firstKey()).reversed().stream()
                    .filter(selection::shows)
                    .findFirst()
                    .map(row -> "%s:1-%d --tail 20".formatted(row.source(), row.line()))
                    .orElse(null);
            later = rows.subList(shown.lastKey() + 1, rows.size()).stream()
                    .filter(selection::shows)
                    .findFirst()
                    .map(row -> row.ref().record() + "-")
                    .orElse(null);
        }
        String elsewhere = otherFiles(session, rows, requested == null, later == null);
        return new Window(
                excerpts.summary(session),
                List.copyOf(shown.values()),
                budget.errors(),
                requested,
                earlier,
                later,
                hidden,
                note == null ? elsewhere : note);
    }

    /** Names the parts of the session that are not among the rows; null if there is nothing to say. */
    private @Nullable String otherFiles(Session session, List<EntryRow> rows, boolean isRange, boolean atEnd) {
        StringJoiner notes = new StringJoiner("; ");
        SourceKey shown = rows.isEmpty() ? null : rows.getFirst().source();
        boolean current =
                session.transcripts().stream().anyMatch(source -> source.key().equals(shown));
        if (shown != null
                && !current
                && atEnd
                && !history.checkpoint(shown).source().name().side()
                && !history.catalog().isReplaced(shown)) {
            addNote(notes, "the session goes on in another file", session.transcripts());
        }
        if (isRange) {
            addNote(
                    notes,
                    "the transcript was rewritten; what it held before",
                    session.sources().stream()
                            .filter(source -> history.catalog().isReplaced(source.key())
                                    && !source.source().name().side())
                            .toList());
            addNote(
                    notes,
                    "some prompts are only in the agent's prompt log",
                    session.promptLogs().stream()
                            .filter(log -> !log.key().equals(shown))
                            .toList());
        }
        if (!session.isOwn() && (request.tools() || request.thinking())) {
            notes.add(TeamOrigin.ONLY_ON_REQUEST);
        }
        return notes.length() == 0 ? null : notes.toString();
    }

    private static void addNote(StringJoiner notes, String text, List<Checkpoint> sources) {
        if (!sources.isEmpty()) {
            notes.add(sources.stream().map(source -> source.key() + ":1-").collect(joining(" ", text + ": ", "")));
        }
    }
}
