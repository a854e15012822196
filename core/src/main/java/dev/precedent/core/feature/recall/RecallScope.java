package dev.precedent.core.feature.recall;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.WorktreeLayouts;
import dev.precedent.core.request.QueryContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** The part of history that one cue may be answered from. */
final class RecallScope {
    private final QueryContext context;
    private final Cue cue;
    private final Set<Session> sessions = new HashSet<>();
    private final List<Session> current = new ArrayList<>();

    /** For each source that the agent has in its context, the last line that it no longer has. */
    private final Map<SourceKey, Long> inContextAfter = new HashMap<>();

    RecallScope(QueryContext context, Cue cue) {
        this.context = context;
        this.cue = cue;
        Sessions all = context.history().sessions();
        Optional<Project> project = context.scope().projectOf(cue.folder());
        boolean named = !context.scope().filters().projects().isEmpty();
        for (Session session : all.all()) {
            if ((named
                            || (project.isPresent()
                                    && project.get().equals(all.projects().of(session))))
                    && !onlyObserves(session)
                    && context.scope().matches(session)) {
                sessions.add(session);
            }
        }
        // One agent may run another's hooks, so the id is looked for under every agent.
        for (String id : cue.sessions().values()) {
            Agents.ALL.stream()
                    .map(agent -> all.withId(agent.name(), id))
                    .filter(Objects::nonNull)
                    .forEach(current::add);
        }
        if (!cue.compacted()) {
            current.forEach(this::markInContext);
        }
    }

    /** Scripted runs that do nothing tend to summarise other sessions. */
    private static boolean onlyObserves(Session session) {
        return session.kind() == SessionKind.SCRIPTED && session.counts().calls() == 0;
    }

    /** A fork has its ancestors' turns too, and a session its subagents' reports. */
    private void markInContext(Session session) {
        Sessions all = context.history().sessions();
        for (Session holder : Stream.concat(Stream.of(session), all.ancestors(session).stream())
                .toList()) {
            for (Checkpoint source : holder.sources().reversed()) {
                inContextAfter.put(source.key(), source.facts().compactedAt());
            }
        }
        sessions.removeIf(other -> other.kind() == SessionKind.SUBAGENT && session.equals(all.parent(other)));
    }

    History history() {
        return context.history();
    }

    QueryContext context() {
        return context;
    }

    /** The project's sessions. */
    Set<Session> sessions() {
        return sessions;
    }

    /** The caller's own session, if it has been synced. */
    List<Session> current() {
        return current;
    }

    /** The entries of the project that match a query and are not in the agent's context. */
    List<EntryRow> rows(Query query) throws IOException {
        return rows(documents(query).stream());
    }

    /** The project's entries that match a query, whether or not they are in the agent's context. */
    BitSet documents(Query query) throws IOException {
        return Queries.matches(
                history().searcher(),
                Queries.filtered(query, List.of(Queries.inSessions(history().sessions(), sessions::contains))));
    }

    /** The rows of those documents that are not in the agent's context. */
    List<EntryRow> rows(IntStream documents) throws IOException {
        Predicate<EntryRow> selected = context.scope().rows();
        return EntryRow.of(history().reader(), documents.sorted().toArray()).stream()
                .filter(row -> selected.test(row) && isOutOfContext(row))
                .toList();
    }

    /** A session's entries that are not in the agent's context, in order. */
    List<EntryRow> rows(Session session) throws IOException {
        List<EntryRow> rows = new ArrayList<>();
        for (Checkpoint source : session.transcripts()) {
            rows.addAll(history().entries().rowsOf(source.key()));
        }
        rows.removeIf(row -> !isOutOfContext(row));
        return rows;
    }

    private boolean isOutOfContext(EntryRow row) {
        return !row.superseded()
                && !row.selfCall()
                && row.line() <= inContextAfter.getOrDefault(row.source(), Long.MAX_VALUE);
    }

    /** Empty if the entry was undone, or may repeat a web page. */
    Optional<Entry> load(EntryRow row) throws IOException {
        return reportsOnWeb(row)
                ? Optional.empty()
                : Optional.of(history().entries().load(row))
                        .filter(entry -> !history().isAbandoned(entry));
    }

    /** A subagent that reads the web replies with what it found, which is tool output to its parent. */
    private boolean reportsOnWeb(EntryRow row) throws IOException {
        Session session = history().sessions().of(row.source());
        return row.role() == Role.ASSISTANT
                && (row.delegated() || session.kind() == SessionKind.SUBAGENT)
                && hasMatch(row.source(), Queries.term(Schema.TOOL, ToolKind.WEB.label()));
    }

    /** Whether any entry of a source matches a query. */
    boolean hasMatch(SourceKey source, Query query) throws IOException {
        return history().searcher().count(Queries.filtered(query, List.of(new TermQuery(Schema.source(source))))) > 0;
    }

    /** Whether a recorded path lies in the project. A relative one does. */
    boolean isInProject(String path) {
        return !RecordedPaths.isAbsolute(path)
                || RecordedPaths.contains(cue.folder(), path)
                || Stream.concat(
                                context.scope().repositoryAround(cue.folder()).checkouts().stream(),
                                sessions.stream()
                                        .flatMap(session -> Stream.of(session.project(), session.repository())))
                        .filter(Objects::nonNull)
                        .distinct()
                        .anyMatch(folder -> RecordedPaths.contains(WorktreeLayouts.rootOf(folder), path)
                                || RecordedPaths.contains(folder, path));
    }

    boolean wasShown(Ref ref) {
        return cue.shown().contains(ref.record());
    }

    QuoteFactory quoteFactory() {
        return new QuoteFactory(context.excerpts());
    }

    /** The last reply in an entry's exchange, if it follows the entry. */
    Optional<Entry> finalReply(EntryRow row) throws IOException {
        Optional<EntryRow> reply = history().entries().rowsOf(row.source()).reversed().stream()
                .filter(other -> other.turn() == row.turn()
                        && other.sortKey() > row.sortKey()
                        && other.role() == Role.ASSISTANT
                        && !other.delegated()
                        && isOutOfContext(other))
                .findFirst();
        return reply.isEmpty() ? Optional.empty() : load(reply.get());
    }
}
