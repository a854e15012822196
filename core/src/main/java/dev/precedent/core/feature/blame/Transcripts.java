package dev.precedent.core.feature.blame;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;

/** Loads the tool calls that a query matches, and the entries around them. Not thread-safe. */
final class Transcripts {
    private static final int MAX_RESULT_DISTANCE = 60;

    private final QueryContext context;
    private final History history;
    private final Predicate<EntryRow> selected;
    private final Map<SourceKey, List<EntryRow>> rowsBySource = new HashMap<>();

    Transcripts(QueryContext context) throws IOException {
        this.context = context;
        history = context.history();
        selected = context.scope().rows();
    }

    /** Matches the tool text that has all of these words. */
    static Query withWords(Collection<String> words) {
        return Queries.all(
                words.stream().map(word -> Queries.term(Schema.TOOL_TEXT, word)).toList());
    }

    /** The terms of a text's longest words. */
    static List<String> longestWords(String text, int count) {
        Set<String> words = new LinkedHashSet<>();
        for (Tokenizer tokens = new Tokenizer().reset(text); tokens.next(); ) {
            if (tokens.kind() == Tokenizer.Kind.WORD) {
                words.add(tokens.term());
            }
        }
        return words.stream()
                .sorted(comparingInt(word -> -word.length()))
                .limit(count)
                .toList();
    }

    /** The best matches in the sessions that the filters select. */
    List<EntryRow> search(Query query, int limit) throws IOException {
        Query sessions = Queries.inSessions(
                history.sessions(), session -> context.scope().matches(credited(session)));
        int[] documents = Stream.of(
                        history.searcher().search(Queries.filtered(query, List.of(sessions)), limit).scoreDocs)
                .mapToInt(hit -> hit.doc)
                .sorted()
                .toArray();
        return EntryRow.of(history.reader(), documents);
    }

    /**
     * Loads these calls, oldest first. Of the copies in forks it keeps the original, and it drops undone calls.
     *
     * @param needsResult whether to load a call's result too
     */
    List<RecordedCall> calls(Collection<EntryRow> rows, Predicate<EntryRow> needsResult) throws IOException {
        Sessions sessions = history.sessions();
        List<EntryRow> originalsFirst = rows.stream()
                .filter(selected)
                .sorted(comparing(row -> sessions.of(row.source()), sessions::compareOriginality))
                .toList();
        Set<Long> seen = new HashSet<>();
        List<RecordedCall> calls = new ArrayList<>();
        for (EntryRow row : originalsFirst) {
            Entry entry = seen.contains(row.copy()) || context.deadline().passed()
                    ? null
                    : load(row).orElse(null);
            if (entry != null) {
                seen.add(row.copy());
                EntryRow result = needsResult.test(row) ? partner(row).orElse(null) : null;
                Step step = new Step(
                        entry,
                        result == null ? List.of() : load(result).stream().toList());
                Session session = sessions.of(row.source());
                calls.add(new RecordedCall(row, step, session, credited(session)));
            }
        }
        calls.sort(comparingLong(RecordedCall::time)
                .thenComparingLong(call -> call.row().sortKey()));
        return calls;
    }

    private Session credited(Session session) {
        Session credited = session;
        if (session.kind() == SessionKind.SUBAGENT) {
            for (Session ancestor : history.sessions().ancestors(session)) {
                credited = credited.kind() == SessionKind.SUBAGENT ? ancestor : credited;
            }
        }
        return credited;
    }

    /** Empty if the entry was undone. */
    Optional<Entry> load(EntryRow row) throws IOException {
        return Optional.of(history.entries().load(row)).filter(entry -> !history.isAbandoned(entry));
    }

    /** A call's result, or a result's call. */
    Optional<EntryRow> partner(EntryRow row) throws IOException {
        return (row.role() == Role.TOOL_CALL ? after(row) : before(row))
                .stream().limit(MAX_RESULT_DISTANCE).filter(row::isPartnerOf).findFirst();
    }

    /** The earlier entries of its source, nearest first. */
    List<EntryRow> before(EntryRow row) throws IOException {
        return rows(row.source()).stream()
                .filter(other -> other.sortKey() < row.sortKey())
                .toList()
                .reversed();
    }

    List<EntryRow> after(EntryRow row) throws IOException {
        return rows(row.source()).stream()
                .filter(other -> other.sortKey() > row.sortKey())
                .toList();
    }

    List<EntryRow> rows(SourceKey source) throws IOException {
        List<EntryRow> rows = rowsBySource.get(source);
        if (rows == null) {
            rows = history.entries().rowsOf(source);
            rows.removeIf(EntryRow::superseded);
            rowsBySource.put(source, rows);
        }
        return rows;
    }
}
