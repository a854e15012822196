package dev.precedent.core.feature.grep;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.index.History;
import dev.precedent.core.index.LinesInContext;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one {@code grep}. */
final class Grep {
    /** How much of a long line is shown around its match. */
    static final int WIDTH = 200;

    private static final int LINES_PER_ENTRY = 5;

    private final History history;
    private final Scope scope;
    private final ExcerptFactory excerpts;
    private final OriginalRecords originals;
    private final GrepRequest request;
    private final @Nullable GrepCursor cursor;
    private final Deadline deadline;
    private final LinePattern pattern;
    private final Predicate<EntryRow> selected;
    private final List<GrepResult.Match> matches = new ArrayList<>();
    private final List<GrepResult.SessionCount> counts = new ArrayList<>();
    /** Hashes of the session's matches so far, so that an older generation of a source does not repeat them. */
    private final Set<Long> seen = new HashSet<>();

    private GrepResult.@Nullable SessionCount current;

    /** The number of matches found in the current session, including those on earlier pages. */
    private int sessionMatches;

    private boolean limited;
    private boolean timedOut;

    Grep(QueryContext context, GrepRequest request) throws IOException {
        history = context.history();
        scope = context.scope();
        excerpts = context.excerpts();
        originals = context.originals();
        deadline = context.deadline();
        this.request = request;
        cursor = request.cursor();
        pattern = new LinePattern(
                request.pattern(),
                request.fixedStrings(),
                request.ignoreCase(),
                request.wordRegexp(),
                excerpts.redactor());
        selected = scope.rows();
    }

    GrepResult run() throws IOException {
        boolean raw = request.raw();
        ParallelMatcher matcher = new ParallelMatcher(history, originals, pattern, selected, raw, deadline);
        List<Session> sessions = fromCursor(history.sessions().all().stream()
                .filter(matcher::mayMatch)
                .filter(scope::matches)
                .sorted(Session.NEWEST_FIRST)
                .toList());
        sessions.forEach(session -> matcher.enqueue(sources(session)));
        for (Session session : sessions) {
            current = null;
            sessionMatches = 0;
            seen.clear();
            for (Checkpoint source : sources(session)) {
                Optional<List<ParallelMatcher.Found>> found =
                        wantsMore() ? matcher.matchesIn(source) : Optional.empty();
                if (found.isPresent() && raw) {
                    scanRecords(source);
                } else if (found.isPresent()) {
                    addEntries(source, found.get());
                }
            }
            if (current != null) {
                counts.add(current);
            }
        }
        // The matcher does not report that it stopped at the deadline, so check that here.
        return new GrepResult(request, matches, counts, limited, timedOut || (!limited && deadline.passed()));
    }

    private List<Session> fromCursor(List<Session> sessions) {
        if (cursor == null) {
            return sessions;
        }
        Stream<Session> resumed = sessions.stream()
                .filter(session -> session.key().equals(cursor.session().key()) && !request.countsOnly());
        Stream<Session> older = sessions.stream()
                .filter(session -> !session.key().equals(cursor.session().key())
                        && session.position().compareTo(cursor.session()) > 0);
        return Stream.concat(resumed, older).toList();
    }

    /** Old generations come last, so that each adds only what the current transcripts lack. */
    private List<Checkpoint> sources(Session session) {
        return Stream.of(
                        session.transcripts().stream(),
                        session.sources().stream().filter(source -> !isReplaced(source) && !isTranscript(source)),
                        session.sources().reversed().stream().filter(this::isReplaced))
                .flatMap(sources -> sources)
                .toList();
    }

    private boolean isTranscript(Checkpoint source) {
        return history.sessions().of(source.key()).transcripts().stream()
                .anyMatch(other -> other.key().equals(source.key()));
    }

    private boolean isReplaced(Checkpoint source) {
        return history.catalog().isReplaced(source.key());
    }

    private boolean wantsMore() {
        timedOut = timedOut || (!limited && deadline.passed());
        return !limited && !timedOut && (request.maxCount() == 0 || sessionMatches < request.maxCount());
    }

    private void addEntries(Checkpoint source, List<ParallelMatcher.Found> entries) throws IOException {
        boolean plainText = source.isPlainText();
        for (ParallelMatcher.Found found : entries) {
            if (!wantsMore() || (!seen.add(found.row().copy()) && !isTranscript(source))) {
                continue;
            }
            if (request.countsOnly()) {
                for (int i = 0; i < found.matches(); i++) {
                    count(found.row().ref(), found.time());
                }
                continue;
            }
            Entry entry = history.entries().load(found.row());
            List<LinePattern.Line> lines = pattern.lines(entry.text(), plainText ? Integer.MAX_VALUE : LINES_PER_ENTRY);
            // In a plain text file each line is a record, and so a match of its own.
            for (List<LinePattern.Line> group :
                    plainText ? lines.stream().map(List::of).toList() : List.of(lines)) {
                add(entry, group, false);
            }
        }
    }

    private void scanRecords(Checkpoint source) throws IOException {
        NavigableMap<Long, EntryRow> rows = new TreeMap<>();
        history.entries().rowsOf(source.key()).stream()
                .filter(selected)
                .forEach(row -> rows.putIfAbsent(row.line(), row));
        boolean plainText = source.isPlainText();
        LinesInContext.forEach(originals, source, (number, text, span) -> {
            String record = text.substring(span.start(), span.end());
            Long line = plainText ? rows.floorKey(number) : Long.valueOf(number);
            EntryRow row = line == null ? null : rows.get(line);
            if (row != null || !scope.narrowsEntries()) {
                List<LinePattern.Line> lines = pattern.lines(text, span, 1);
                if (!lines.isEmpty() && (seen.add(Hashes.of(record)) || !isReplaced(source))) {
                    long first = number
                            - text.chars()
                                    .limit(span.start())
                                    .filter(c -> c == '\n')
                                    .count();
                    add(asEntry(source.key(), first, text, row), lines, row == null);
                }
            }
            return wantsMore();
        });
    }

    /** Wraps a raw record as an entry, with the metadata of the record's first entry if it has one. */
    private Entry asEntry(SourceKey source, long line, String text, @Nullable EntryRow row) throws IOException {
        Entry.Location location = new Entry.Location(source, line, 0, 0);
        if (row == null) {
            return new Entry(
                    new Entry.Identity(0, 0, 0),
                    location,
                    new Entry.Metadata(null, 0, 0, 0, -1, null, null, false),
                    Role.SYSTEM,
                    null,
                    null,
                    text,
                    false,
                    false);
        }
        Entry first = history.entries().load(row);
        return new Entry(
                first.identity(),
                location,
                first.metadata(),
                first.role(),
                first.subtype(),
                first.tool(),
                text,
                first.selfCall(),
                first.superseded());
    }

    private void add(Entry entry, List<LinePattern.Line> lines, boolean withoutEntry) throws IOException {
        if (!lines.isEmpty()
                && count(
                        excerpts.isPlainText(entry.location().source())
                                ? lineOf(entry, lines.getFirst())
                                : entry.location().ref(),
                        entry.metadata().time())
                && !request.countsOnly()) {
            List<Span> marks =
                    lines.stream().flatMap(line -> line.marks().stream()).toList();
            List<Span> spans = excerptSpans(entry, lines);
            matches.add(new GrepResult.Match(
                    excerpts.of(entry, spans, marks, List.of()),
                    spans.stream().map(span -> hashOfLines(entry.text(), span)).toList(),
                    withoutEntry));
        }
    }

    private Ref lineOf(Entry entry, LinePattern.Line line) {
        return excerpts.locate(entry, line.span().start());
    }

    private static long hashOfLines(String text, Span span) {
        int end = text.indexOf('\n', span.end());
        return Hashes.of(text.substring(text.lastIndexOf('\n', span.start() - 1) + 1, end < 0 ? text.length() : end)
                .strip());
    }

    /** Counts a match, and returns whether it belongs on this page. */
    private boolean count(Ref ref, @Nullable Instant time) {
        if (!wantsMore()) {
            return false;
        }
        sessionMatches++;
        if (cursor != null
                && sessionMatches <= cursor.shown()
                && history.sessions()
                        .of(ref.source())
                        .key()
                        .equals(cursor.session().key())) {
            return false;
        }
        if (request.limit() > 0 && (request.countsOnly() ? counts.size() : matches.size()) == request.limit()) {
            limited = true;
            return false;
        }
        GrepResult.SessionCount previous = current;
        current = previous == null
                ? new GrepResult.SessionCount(
                        excerpts.summary(history.sessions().of(ref.source())), 1, time, time, ref)
                : new GrepResult.SessionCount(
                        previous.session(),
                        previous.count() + 1,
                        previous.first() == null ? time : previous.first(),
                        time == null ? previous.last() : time,
                        previous.example());
        return true;
    }

    private List<Span> excerptSpans(Entry entry, List<LinePattern.Line> lines) {
        String text = entry.text();
        // In plain text, the ref is the excerpt's first line, so leading context would move it off the match.
        int before = excerpts.isPlainText(entry.location().source()) ? 0 : request.context();
        List<Span> spans = new ArrayList<>();
        for (LinePattern.Line line : lines) {
            Span span = line.span();
            if (span.length() > WIDTH * (1 + request.context())) {
                Span first = line.marks().getFirst();
                Span match = new Span(
                        first.start() - span.start(), Math.min(first.end(), first.start() + WIDTH) - span.start());
                Span cut = TextBoundaries.around(
                        text.substring(span.start(), span.end()), match, WIDTH * (1 + request.context()));
                span = new Span(span.start() + cut.start(), span.start() + cut.end());
            } else {
                // The lines around an original record are there only to redact it.
                span = widened(text, span, before, request.raw() ? 0 : request.context());
            }
            Span last = !spans.isEmpty() && span.start() <= spans.getLast().end() + 1 ? spans.removeLast() : span;
            spans.add(new Span(last.start(), Math.max(last.end(), span.end())));
        }
        return spans;
    }

    private static Span widened(String text, Span line, int before, int after) {
        int start = line.start();
        for (int i = 0; i < before && start > 0; i++) {
            start = text.lastIndexOf('\n', start - 2) + 1;
        }
        int end = line.end();
        for (int i = 0; i < after && end < text.length(); i++) {
            int newline = text.indexOf('\n', end + 1);
            end = newline < 0 ? text.length() : newline;
        }
        return new Span(Math.max(start, line.start() - before * WIDTH), Math.min(end, line.end() + after * WIDTH));
    }
}
