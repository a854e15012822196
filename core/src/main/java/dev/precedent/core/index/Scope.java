package dev.precedent.core.index;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Resolves {@link Filters} to the sessions and entries that they select in one snapshot. */
public final class Scope {
    private final History history;
    private final Filters filters;
    private final Function<String, LocalRepository> disk;
    private final Map<String, Predicate<Session>> sessionTests = new LinkedHashMap<>();
    private final Map<String, Query> entryTests = new LinkedHashMap<>();
    private final List<Supplier<PrecedentException>> unknown = new ArrayList<>();
    private final List<Session> sameNameSessions = new ArrayList<>();

    /** @param disk looks up a path that the user gave */
    public Scope(History history, Filters filters, Function<String, LocalRepository> disk) throws IOException {
        this.history = history;
        this.filters = filters;
        this.disk = disk;
        selectSessions();
        EntryFilters entries = new EntryFilters(history, new EditedFilter(history.sessions(), disk), unknown);
        entries.addTo(entryTests, filters);
    }

    /** Makes {@code --edited} select whole exchanges: each edit with its prompt and replies. */
    public void widenEditsToExchanges() throws IOException {
        Query edits = entryTests.get("--edited");
        if (edits != null) {
            Map<SourceKey, Set<Long>> turns = history.rowsMatching(edits).stream()
                    .collect(groupingBy(EntryRow::source, mapping(EntryRow::turn, toSet())));
            BitSet documents = new BitSet();
            for (Map.Entry<SourceKey, Set<Long>> source : turns.entrySet()) {
                history.entries().rowsOf(source.getKey()).stream()
                        .filter(row -> source.getValue().contains(row.turn()))
                        .forEach(row -> documents.set(row.document()));
            }
            entryTests.put("--edited", Queries.documents(documents));
        }
    }

    private void selectSessions() {
        Sessions sessions = history.sessions();
        anyOf(
                "--agent",
                filters.agents(),
                agent -> checked("agent", agent, session -> session.agent().equals(agent), Session::agent));
        anyOf("--project", filters.projects(), part -> part.equals(".") ? within(disk.apply(".")) : project(part));
        anyOf("--session", filters.sessions(), name -> named(name)::contains);
        anyOf("--lineage", filters.lineages(), name -> {
            List<Session> roots = named(name);
            return session -> roots.contains(session) || !Collections.disjoint(roots, sessions.ancestors(session));
        });
        anyOf("--kind", filters.kinds(), kind -> session -> session.kind() == kind);
        if (!filters.excludedSessions().isEmpty()) {
            Set<Session> excluded = new HashSet<>();
            for (String name : filters.excludedSessions()) {
                if (!sessions.named(name).isEmpty()) {
                    excluded.add(sessions.requireAny(name));
                }
            }
            sessionTests.put("--exclude-session", session -> !excluded.contains(session));
        }
    }

    private <T> void anyOf(String flag, List<T> values, Function<T, Predicate<Session>> test) {
        for (T value : values) {
            sessionTests.merge(flag, test.apply(value), Predicate::or);
        }
    }

    private Predicate<Session> project(String part) {
        ProjectFilter filter = new ProjectFilter(history.sessions().projects());
        boolean byRemote = history.catalog().team() != null && RecordedPaths.isAbsolute(part);
        return checked(
                "project",
                part,
                byRemote ? filter.at(part, disk.apply(part)) : filter.matching(part),
                Session::project);
    }

    /** Resolves {@code --project .}, and collects {@link #sameNameSessions}. */
    private Predicate<Session> within(LocalRepository current) {
        Projects projects = history.sessions().projects();
        Predicate<Session> test = sessionsOf(current);
        String name = RecordedPaths.lastName(current.checkouts().getFirst());
        for (Session session : history.sessions().all()) {
            Project project = projects.of(session);
            if (project != null
                    && session.isOwn()
                    && session.project() != null
                    && project.name().equalsIgnoreCase(name)
                    && !test.test(session)) {
                sameNameSessions.add(session);
            }
        }
        return test;
    }

    /** Returns the test, and notes an error for {@link #requireKnownValues} if no session passes it. */
    private Predicate<Session> checked(
            String subject, String value, Predicate<Session> test, Function<Session, @Nullable String> name) {
        if (history.sessions().all().stream().noneMatch(test)
                && history.sessions().managed().all().stream().noneMatch(test)) {
            unknown.add(() -> {
                Set<String> names = new HashSet<>();
                for (Session session : history.sessions().all()) {
                    Optional.ofNullable(name.apply(session)).ifPresent(names::add);
                }
                return EntryFilters.unknown(subject, value, names);
            });
        }
        return test;
    }

    private List<Session> named(String name) {
        if (history.sessions().named(name).isEmpty()) {
            unknown.add(() -> history.sessions().unknown(name));
            return List.of();
        }
        return List.of(history.sessions().requireAny(name));
    }

    /** Throws if a filter value matches nothing. Call it only with complete coverage, since a gap may hold a match. */
    public void requireKnownValues() {
        if (!unknown.isEmpty()) {
            throw unknown.getFirst().get();
        }
    }

    /** The one project that a folder belongs to, whether or not the folder exists here. */
    public Optional<Project> projectOf(String folder) {
        LocalRepository local = disk.apply(folder);
        boolean foreign = RecordedPaths.isAbsolute(folder)
                && !RecordedPaths.comparable(local.path()).equals(RecordedPaths.comparable(folder));
        return history.sessions()
                .projects()
                .at(foreign ? new LocalRepository(folder, false, List.of(folder), null) : local);
    }

    /** Matches the successful edits of a file, in any checkout of its repository. */
    public Query editsOf(String file) throws IOException {
        String name = RecordedPaths.lastName(RecordedPaths.comparable(file));
        return Queries.anyOf(
                Schema.EDITED,
                history.entries().valuesOf(Schema.EDITED).stream()
                        .filter(path -> path.endsWith(name))
                        .filter(new EditedFilter(history.sessions(), disk).matching(file))
                        .toList());
    }

    public LocalRepository repositoryAround(String path) {
        return disk.apply(path);
    }

    /** Selects a repository's sessions, as {@code --project .} does for the one here. Thread-safe. */
    public Predicate<Session> sessionsOf(LocalRepository repository) {
        return new ProjectFilter(history.sessions().projects()).within(repository);
    }

    public Filters filters() {
        return filters;
    }

    /** Whether the session passes the session filters. */
    public boolean matches(Session session) {
        for (Predicate<Session> test : sessionTests.values()) {
            if (!test.test(session)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether unread bytes could hold a selected entry.
     *
     * @param known their session, if any of it has been read
     * @param modified an upper bound for their entries' times
     */
    public boolean mayNeed(@Nullable String agent, @Nullable Session known, @Nullable Instant modified) {
        if (agent != null && !filters.agents().isEmpty() && !filters.agents().contains(agent)) {
            return false;
        }
        if (modified != null && filters.since() != null && modified.isBefore(filters.since())) {
            return false;
        }
        return known == null || known.project() == null || matches(known);
    }

    /** The sessions that pass the session filters and have an entry that passes the others. */
    public List<Session> sessions() throws IOException {
        Set<Session> withEntry = new HashSet<>();
        if (narrowsEntries()) {
            history.rowsMatching(Queries.all(clauses().values()))
                    .forEach(row -> withEntry.add(history.sessions().of(row.source())));
        }
        return history.sessions().all().stream()
                .filter(session ->
                        narrowsEntries() ? withEntry.contains(session) : !session.isEmpty() && matches(session))
                .toList();
    }

    /** The managed sessions that the filters select, but that {@link #sessions} may lack since they have no entry yet. */
    public List<Session> managedWithoutEntries() {
        return history.sessions().managed().all().stream()
                .filter(session -> session.counts().entries() == 0
                        && matches(session)
                        && overlaps(session)
                        && Set.of("--since", "--until").containsAll(entryTests.keySet()))
                .toList();
    }

    /** Counts the files of the sessions that the session and time filters do not rule out. */
    public FileCounts fileCounts() {
        return sessionTests.isEmpty() && !hasTimeRange()
                ? history.catalog().fileCounts()
                : FileCounts.of(
                        history.sessions().all(), session -> matches(session) && overlaps(session), history.catalog());
    }

    /** Counts the sessions that {@code --since} and {@code --until} leave out for having no time. */
    public int undatedSessions() {
        if (!hasTimeRange()) {
            return 0;
        }
        return (int) history.sessions().all().stream()
                .filter(session -> session.started() == null && session.counts().messages() > 0 && matches(session))
                .count();
    }

    private boolean hasTimeRange() {
        return filters.since() != null || filters.until() != null;
    }

    /** Whether the session overlaps the range of {@code --since} and {@code --until}. */
    private boolean overlaps(Session session) {
        Instant since = filters.since();
        Instant until = filters.until();
        return (since == null || session.endedSince(since)) && (until == null || session.startedBefore(until));
    }

    /** For {@code --project .}, the sessions in other folders with the repository's name. */
    public List<Session> sameNameSessions() {
        return sameNameSessions;
    }

    /** Tests the entry filters only; see {@link #matches} for the rest. */
    public Predicate<EntryRow> rows() throws IOException {
        if (!narrowsEntries()) {
            return row -> true;
        }
        BitSet selected = Queries.matches(history.searcher(), Queries.all(entryTests.values()));
        return row -> selected.get(row.document());
    }

    /** Whether any entry filter is set. */
    public boolean narrowsEntries() {
        return !entryTests.isEmpty();
    }

    /** One query for each filter that was given, by its flag. */
    public Map<String, Query> clauses() {
        Map<String, Query> clauses = new LinkedHashMap<>(entryTests);
        sessionTests.forEach((flag, test) -> clauses.put(flag, Queries.inSessions(history.sessions(), test)));
        return clauses;
    }
}
