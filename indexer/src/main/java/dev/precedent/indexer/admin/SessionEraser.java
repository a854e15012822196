package dev.precedent.indexer.admin;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Spelling;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.sync.SourceHeader;
import dev.precedent.indexer.ingest.sync.StoreWriter;
import dev.precedent.indexer.ingest.sync.SyncOptions;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.Quarantine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the sessions to forget, and erases them. */
public record SessionEraser(Workspace workspace, Redactor redactor) {
    private static final int MAX_COPIES = 1000;

    /**
     * What to forget.
     *
     * @param sessions full keys or ids; a prefix or title is too ambiguous for an irreversible action
     * @param project a project's exact folder
     */
    public record Request(List<String> sessions, @Nullable String project) {
        public Request {
            if (sessions.isEmpty() == (project == null)) {
                throw PrecedentException.usage(
                        "Name the sessions to forget by their whole keys or ids, or give --project with a folder; not both.");
            }
        }
    }

    /** What would be erased, and the tombstones that {@link #execute} saves for it. */
    public record Proposal(ForgetReport report, Tombstones tombstones) {}

    /** Syncs first, so that unread parts of a session are included. */
    public Proposal propose(Request request, Path workingFolder, boolean indexDamaged) throws IOException {
        try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE);
                StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
            writer.sync(SyncOptions.NO_DEADLINE);
            History history = writer.history();
            List<Session> named = named(request, workingFolder, history.sessions());
            Set<Session> targets = history.sessions().withSubagents(withCopies(named, history));
            if (request.project() != null) {
                noteOtherFolders(targets, history.sessions());
            }
            ExcerptFactory excerpts = new ExcerptFactory(history, redactor);
            long entries = 0;
            Set<String> files = new TreeSet<>();
            for (Session session : targets) {
                entries += history.entryCount(session);
                session.sources().stream()
                        .filter(source -> source.source().onDisk()
                                && history.sessions().has(source.key())
                                && !history.catalog().isReplaced(source.key()))
                        .forEach(source ->
                                files.add(redactor.line(source.source().path())));
            }
            ForgetReport report = new ForgetReport(
                    targets.stream().map(excerpts::summary).toList(),
                    entries,
                    List.copyOf(files),
                    sessionsWithCopies(targets, history).stream()
                            .map(excerpts::summary)
                            .toList(),
                    false);
            return new Proposal(
                    report,
                    Tombstones.of(targets)
                            .plus(Tombstones.ofLogs(targets.stream()
                                    .flatMap(session -> history.sessions().managed().logOf(session).stream())
                                    .toList())));
        }
    }

    /** Writes the marker and tombstones first, so that the next writer finishes the job after a crash. */
    public ForgetReport execute(Proposal proposal, boolean indexDamaged) throws IOException {
        Store store = workspace.store();
        // Excludes rebuilds, whose unfinished index would hold the text too.
        try (StoreLock rebuilding = workspace.lock(StoreLock.Purpose.REBUILD);
                StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE);
                StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
            Tombstones tombstones = Tombstones.of(store).plus(proposal.tombstones());
            requireNotRunning(proposal.tombstones());
            writer.removeOtherIndexes(tombstones);
            store.set(Store.Marker.FORGETTING);
            tombstones.save(store);
            Optional<Path> unreadable = writer.erase();
            if (unreadable.isPresent()) {
                throw new PrecedentException(
                        PrecedentException.Kind.STORE_DAMAGED,
                        ("The sessions are forgotten, but their pictures and longest texts are still in the store, since %s cannot be read"
                                        + " and may share them. Make it readable, and run precedent sync.")
                                .formatted(unreadable.get()));
            }
            if (store.has(Store.Marker.FORGETTING)) {
                workspace
                        .progress()
                        .notice(
                                "another program has old index files open, which hold this text; the next sync deletes them");
            }
            if (!new Quarantine(store).allFiles().isEmpty()) {
                workspace
                        .progress()
                        .notice(
                                "damaged files that were set aside may still hold this text; precedent doctor names them");
            }
        }
        ForgetReport shown = proposal.report();
        return new ForgetReport(shown.sessions(), shown.entries(), shown.files(), shown.copiesIn(), true);
    }

    /** Without its log, nothing could end the agent's process. */
    private void requireNotRunning(Tombstones tombstones) throws IOException {
        for (SessionLog log : new SessionLogs(workspace.store()).all()) {
            if (tombstones.covers(log) && log.runs().stream().anyMatch(SessionLog.Run::isLive)) {
                throw PrecedentException.usage(
                        "%1$s is running, so nothing was erased. precedent remove %1$s ends it and forgets it."
                                .formatted(log.key()));
            }
        }
    }

    private static List<Session> named(Request request, Path workingFolder, Sessions sessions) {
        if (request.project() != null) {
            return inProject(request.project(), workingFolder, sessions);
        }
        List<Session> named = new ArrayList<>();
        for (String name : request.sessions()) {
            List<Session> exact = sessions.namedExactly(name);
            if (exact.isEmpty()) {
                String near = sessions.named(name).stream()
                        .limit(5)
                        .map(session -> session.key().toString())
                        .collect(joining(", "));
                throw PrecedentException.notFound("No session has the key or id '%s'; forget takes only whole ones.%s"
                        .formatted(name, near.isEmpty() ? "" : " It may mean: " + near));
            }
            named.addAll(exact);
        }
        return named;
    }

    private static List<Session> inProject(String project, Path workingFolder, Sessions sessions) {
        boolean absolute = RecordedPaths.isAbsolute(project);
        String folder = RecordedPaths.normalize(
                absolute ? project : workingFolder.resolve(project).normalize().toString());
        List<Session> inside = Stream.concat(sessions.all().stream(), sessions.managed().all().stream())
                .distinct()
                .filter(session -> session.project() != null
                        && RecordedPaths.normalize(session.project()).equals(folder))
                .toList();
        if (inside.isEmpty()) {
            Set<String> projects = sessions.all().stream()
                    .map(Session::project)
                    .filter(Objects::nonNull)
                    .collect(toSet());
            throw PrecedentException.notFound(
                    "No session worked in exactly %s; forget takes a project's whole folder.%s"
                            .formatted(
                                    folder,
                                    projects.isEmpty()
                                            ? ""
                                            : " The nearest are: "
                                                    + String.join(", ", Spelling.nearest(project, projects, 3))));
        }
        return inside;
    }

    private void noteOtherFolders(Set<Session> targets, Sessions sessions) {
        Set<Project> projects = targets.stream()
                .map(sessions.projects()::of)
                .filter(Objects::nonNull)
                .collect(toCollection(HashSet::new));
        long others = sessions.all().stream()
                .filter(session -> !targets.contains(session)
                        && projects.contains(sessions.projects().of(session)))
                .count();
        if (others > 0) {
            workspace
                    .progress()
                    .notice(
                            "the repository has %d more in other folders, which stay; precedent projects --json lists the folders"
                                    .formatted(others));
        }
    }

    /** Adds the sessions that are renamed copies of these, with no records of their own. */
    private List<Session> withCopies(List<Session> named, History history) throws IOException {
        Tombstones tombstones = Tombstones.of(named);
        List<Session> all = new ArrayList<>(named);
        for (Session session : history.sessions().all()) {
            // A tombstone names an id, so it also covers a session with that id in another project.
            if (session.sources().stream().anyMatch(tombstones::covers)
                    || (session.kind() != SessionKind.SUBAGENT
                            && session.parentId() != null
                            && isCopy(session, tombstones))) {
                all.add(session);
            }
        }
        return all;
    }

    private boolean isCopy(Session session, Tombstones tombstones) throws IOException {
        Archive archive = new Archive(workspace.store());
        List<Checkpoint> conversations = session.sources().stream()
                .filter(source ->
                        SourceHeader.mayHoldConversation(source.source().name()))
                .toList();
        for (Checkpoint source : conversations) {
            if (source.facts().hasDamage()
                    || !Disk.isReadableFile(archive.path(source.key()))
                    || !SourceHeader.isForgotten(
                            source.source().name(), () -> archive.stream(source.key(), 0, gap -> {}), tombstones)) {
                return false;
            }
        }
        return !conversations.isEmpty();
    }

    private static Set<Session> sessionsWithCopies(Set<Session> targets, History history) throws IOException {
        Set<Session> others = new TreeSet<>(comparing(Session::key));
        for (Session session : targets) {
            for (Checkpoint source : session.sources()) {
                for (EntryRow row : history.entries().rowsOf(source.key())) {
                    // All sessions share their boilerplate.
                    if (row.role() != Role.SYSTEM) {
                        for (EntryRow copy : history.entries().copiesOf(row, MAX_COPIES)) {
                            others.add(history.sessions().of(copy.source()));
                        }
                    }
                }
            }
        }
        history.sessions().all().stream()
                .filter(session -> history.sessions().wrapped(session) != null
                        && targets.contains(history.sessions().wrapped(session)))
                .forEach(others::add);
        others.removeAll(targets);
        return others;
    }
}
