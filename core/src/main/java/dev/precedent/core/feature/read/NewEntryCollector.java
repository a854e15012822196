package dev.precedent.core.feature.read;

import dev.precedent.core.feature.activity.SessionRows;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.feature.grep.LinePattern;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the entries that are added to one session, for {@code wait}. */
public final class NewEntryCollector {
    private static final int EXCERPT_LENGTH = 2000;

    private final WaitRequest request;
    private final Clock clock;
    private final Instant start;
    private final @Nullable LinePattern pattern;
    private final Set<Long> seen = new HashSet<>();
    private final List<Excerpt> arrived = new ArrayList<>();
    private List<String> files = List.of();
    private @Nullable SourceKey session;
    private boolean stopped;
    private boolean ended;
    private @Nullable Long exitCode;

    public NewEntryCollector(WaitRequest request, Clock clock, Redactor redactor) {
        this.request = request;
        this.clock = clock;
        start = clock.instant();
        pattern = request.match() == null ? null : new LinePattern(request.match(), false, false, false, redactor);
    }

    /** Checks a newer view of the index, and returns what has been collected so far. */
    public WaitResult collect(History history, Scope scope, ExcerptFactory excerpts) throws IOException {
        boolean first = session == null;
        Session followed = history.sessions().requireAny(session == null ? request.session() : session.toString());
        session = followed.key();
        if (request.ended()) {
            awaitEnd(followed, history, excerpts);
            return result();
        }
        files = followed.sources().stream()
                .map(source -> source.source().path())
                .distinct()
                .toList();
        Predicate<EntryRow> selected = scope.rows();
        for (Checkpoint source : followed.sources()) {
            for (EntryRow row : history.entries().rowsOf(source.key())) {
                // Entries written while this process was starting count as new.
                boolean old = first && (row.clock() <= start.toEpochMilli() || row.clock() > clock.millis());
                boolean wanted = selected.test(row)
                        && !row.superseded()
                        && (row.role() != Role.SYSTEM
                                || !request.filters().roles().isEmpty());
                // An entry that fails the filters now may pass later, as a call does when its outcome arrives.
                if ((old || wanted) && seen.add(row.copy()) && !old) {
                    addIfMatching(history.entries().load(row), excerpts);
                }
            }
        }
        return result();
    }

    /** Once no process runs, takes the last reply of the latest run. */
    private void awaitEnd(Session followed, History history, ExcerptFactory excerpts) throws IOException {
        SessionLog log = history.sessions()
                .managed()
                .logOf(followed)
                .filter(one -> one.ofType("wake").findAny().isPresent())
                .orElseThrow(() -> PrecedentException.usage(spell ->
                        "%s needs a session that precedent wake has started.".formatted(spell.apply("ended"))));
        // The snapshot is older than the log, so it is sure to hold the whole run only if the run had ended before.
        ended = stopped;
        stopped = !log.isStarting() && log.runs().stream().noneMatch(SessionLog.Run::isLive);
        files = stopped ? List.of() : List.of(log.file());
        if (!ended) {
            exitCode = null;
            return;
        }
        Json wake = log.ofType("wake").toList().getLast();
        SessionLog.Run last = log.runs().stream()
                .filter(run -> run.wake().text("id").equals(wake.text("id")))
                .findFirst()
                .orElse(null);
        exitCode = last != null && last.exit().exists() ? last.exit().number("exit_code") : WaitResult.UNKNOWN_STATUS;
        Instant woken = SessionLog.timeOf(wake);
        for (EntryRow row : SessionRows.of(history, followed).reversed()) {
            if (row.role() == Role.ASSISTANT
                    && !row.superseded()
                    && woken != null
                    && row.clock() >= woken.toEpochMilli()) {
                arrived.add(excerpts.beginning(history.entries().load(row), EXCERPT_LENGTH));
                return;
            }
        }
    }

    private void addIfMatching(Entry entry, ExcerptFactory excerpts) throws IOException {
        if (pattern == null) {
            arrived.add(excerpts.beginning(entry, EXCERPT_LENGTH));
            return;
        }
        for (LinePattern.Line line : pattern.lines(entry.text(), 1)) {
            Span match = line.marks().getFirst();
            Span shown = TextBoundaries.around(
                    entry.text(),
                    new Span(match.start(), Math.min(match.end(), match.start() + EXCERPT_LENGTH)),
                    EXCERPT_LENGTH);
            arrived.add(excerpts.of(entry, shown));
        }
    }

    private WaitResult result() {
        return new WaitResult(List.copyOf(arrived), !isSatisfied(), exitCode);
    }

    public boolean isSatisfied() {
        return request.ended() ? ended : arrived.size() >= request.count();
    }

    /** The session's files, which the caller watches for changes. */
    public List<String> files() {
        return files;
    }
}
