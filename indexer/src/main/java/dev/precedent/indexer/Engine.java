package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.feature.audit.Audit;
import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.export.ExportReport;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.feature.read.NewEntryCollector;
import dev.precedent.core.feature.read.RecordPrinter;
import dev.precedent.core.feature.read.WaitRequest;
import dev.precedent.core.feature.read.WaitResult;
import dev.precedent.core.feature.recall.Cue;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.feature.recall.Recall;
import dev.precedent.core.feature.recall.Recalled;
import dev.precedent.core.feature.sql.SqlQuery;
import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.admin.AgentSurvey;
import dev.precedent.indexer.admin.Backup;
import dev.precedent.indexer.admin.Bundle;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.Doctor;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.Restore;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.ingest.cache.PerCallCache;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.ingest.sync.ExtraPaths;
import dev.precedent.indexer.ingest.sync.InMemoryFiles;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.ingest.sync.Rebuild;
import dev.precedent.indexer.ingest.sync.StoreWriter;
import dev.precedent.indexer.ingest.sync.SyncFingerprint;
import dev.precedent.indexer.ingest.sync.SyncOptions;
import dev.precedent.indexer.ingest.sync.SyncResult;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.ingest.sync.WriteFailures;
import dev.precedent.indexer.ingest.watch.FileChangePoller;
import dev.precedent.indexer.ingest.watch.WatchListener;
import dev.precedent.indexer.ingest.watch.Watcher;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.RecallLog;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries and maintenance operations on a store. Every front end calls this.
 *
 * <p>Thread-safe, and only a {@link SharedCache} holds files open between calls. A query first syncs new transcript
 * data if it can, but needs no write access and never waits for a writer. Every failure is a
 * {@link PrecedentException}.
 */
public final class Engine {
    private final Settings settings;
    private final WorkspaceRunner workspaces;
    private final QueryRunner queries;
    private final @Nullable SharedCache sharedCache;
    private final Store store;
    private final Redactor redactor;
    private final Set<Moment> moments;

    private Engine(Settings settings, @Nullable SharedCache sharedCache) {
        this.sharedCache = sharedCache;
        this.settings = settings;
        Configuration configuration = settings.readConfiguration();
        store = new Store(settings.store());
        moments = configuration.moments();

        redactor = new Redactor(settings.redaction(), configuration.redactPatterns());
        workspaces = new WorkspaceRunner(settings, configuration, store, redactor, sharedCache);
        queries = new QueryRunner(workspaces, settings, store, redactor);
    }

    public static Engine open(Settings settings) {
        return new Engine(settings, null);
    }

    /** For a long-running process, whose cache keeps the index open between queries. */
    public static Engine open(Settings settings, SharedCache sharedCache) {
        return new Engine(settings, sharedCache);
    }

    public <R> Answer<R> run(QueryRequest<R> request) {
        return request.includesTeam()
                ? queries.runWithTeam(request)
                : queries.run(request.selection(), settings.freshness(), request::run);
    }

    /**
     * Answers a hook from the index as it is, and logs the answer. Returns the text to inject, or an empty string.
     *
     * @param session the id of the agent's session
     */
    public String recall(String agent, String session, Cue cue) {
        if (!moments.contains(cue.moment()) || !store.exists()) {
            return "";
        }
        RecallLog log = new RecallLog(store);
        return queries.run(Filters.NONE, Settings.Freshness.AS_STORED, context -> {
                    Recalled recalled = new Recall(cue.having(log.shown(session)), Filters.NONE).run(context);
                    Instant now = settings.clock().instant();
                    if (cue.moment() == Moment.START) {
                        log.removeOld(now);
                    }
                    return recalled.found() && !context.deadline().passed() && log.add(agent, session, now, recalled)
                            ? recalled.text()
                            : "";
                })
                .value();
    }

    /** Whether the configuration lets hooks answer at this moment. */
    public boolean recalls(Moment moment) {
        return moments.contains(moment);
    }

    public List<RecallLog.Item> recallLog() {
        return workspaces.withErrorMessages(workspace -> new RecallLog(store).all());
    }

    public List<RecallLog.Item> recallLog(String session) {
        return workspaces.withErrorMessages(workspace -> new RecallLog(store).of(session));
    }

    /** Writes a session's original records, and returns their number. */
    public Answer<Long> records(String session, RecordPrinter.Sink sink) {
        return queries.run(
                Filters.NONE.withSessions(List.of(session)),
                settings.freshness(),
                context -> new RecordPrinter(context.history(), context.originals(), redactor).write(session, sink));
    }

    /** Blocks until enough new entries have arrived or the timeout has passed, and returns those that did. */
    public Answer<WaitResult> await(WaitRequest request) {
        Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
        NewEntryCollector newEntries = new NewEntryCollector(request, settings.clock(), redactor);
        while (true) {
            FileChangePoller poller = new FileChangePoller(newEntries.files());
            Answer<WaitResult> answer = queries.run(
                    request.filters(),
                    Settings.Freshness.QUICK,
                    context -> newEntries.collect(context.history(), context.scope(), context.excerpts()));
            if (newEntries.isSatisfied() || deadline.passed()) {
                return answer;
            }
            poller.awaitChange(deadline);
        }
    }

    /** Passes each selected session to the sink, redacted. Has no timeout. */
    public Answer<ExportReport> export(Filters filters, Exporter.Sink sink) {
        return queries.run(
                filters,
                settings.freshness(),
                context -> new Exporter(context.history(), context.excerpts())
                        .run(context.scope(), context.coverage(), sink));
    }

    /** Whether a file is inside the store or an agent's transcript folder, where output must not be written. */
    public boolean isProtected(Path file) {
        return workspaces.withErrorMessages(workspace -> Stream.concat(
                        Stream.of(store.folder()),
                        workspace.discovery().roots().stream()
                                .filter(root -> root.adapter() != null)
                                .map(Discovery.Place::path))
                .anyMatch(root -> Disk.resolved(file).startsWith(Disk.resolved(root))));
    }

    /** If the targets are files or folders, they are read directly and the store is neither read nor created. */
    public Answer<AuditReport> audit(AuditRequest request) {
        QueryRunner.Query<AuditReport> audit = context ->
                new Audit(context, request, Repositories::recordedCheckouts).run(context.scope(), context.deadline());
        List<Path> paths = InMemoryFiles.asPaths(request.targets(), settings.workingFolder());
        if (paths.isEmpty()) {
            return queries.run(request.filters().withSessions(request.targets()), settings.freshness(), audit);
        }
        try (PerCallCache cache = new PerCallCache(store);
                ReadView files = InMemoryFiles.read(paths, workspaces.workspace(cache))) {
            return queries.runOn(files, request.filters(), settings.cancelled(), audit);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw ErrorTranslator.translate(e, store, redactor);
        }
    }

    public Answer<SqlResult> sql(String query, Filters filters) {
        return queries.run(
                filters,
                settings.freshness(),
                context -> new SqlQuery(
                                context.history(),
                                context.scope(),
                                context.excerpts(),
                                context.prices(),
                                context.deadline())
                        .run(query));
    }

    /** Never syncs. */
    public Answer<Status> status(Filters filters) {
        Answer<Status> answer = queries.run(
                filters,
                settings.freshness().scansAllFiles()
                        ? Settings.Freshness.AS_STORED_CHECKED
                        : Settings.Freshness.AS_STORED,
                context -> Status.of(context.history(), context.scope(), store, redactor, hasTeam()));
        return answer.coverage().complete()
                ? answer
                : new Answer<>(answer.value(), answer.coverage().with(unarchivedFiles()));
    }

    /** Never syncs. */
    public Answer<AgentSurvey> survey(List<Agent> agents) {
        Discovery discovery = workspaces.withErrorMessages(Workspace::discovery);
        return queries.run(
                Filters.NONE,
                Settings.Freshness.AS_STORED,
                context -> AgentSurvey.of(
                        agents,
                        discovery,
                        context.history()
                                .sessions()
                                .withoutWrappers(context.scope().sessions()),
                        redactor));
    }

    private @Nullable UnarchivedFiles unarchivedFiles() {
        return workspaces
                .withErrorMessages(workspace -> Optional.ofNullable(WriteFailures.probe(workspace)))
                .map(files -> files.redacted(redactor::line))
                .orElse(null);
    }

    public Answer<SyncReport> sync() {
        return sync(List.of(), false);
    }

    /**
     * Archives and indexes all new data, after waiting for any other writer.
     *
     * @param paths extra files and folders, which later syncs also read
     * @param verify whether to compare whole files with the archive, and verify the index's checksums
     */
    public Answer<SyncReport> sync(List<Path> paths, boolean verify) {
        return workspaces.withIndexRepair((workspace, indexDamaged) -> {
            ExtraPaths extra = ExtraPaths.check(
                    paths.stream()
                            .map(path -> settings.workingFolder().resolve(path).normalize())
                            .toList(),
                    workspace);
            workspace.missingRoots().forEach(problem -> workspace.progress().notice(redactor.line(problem)));
            try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE)) {
                workspace.cache().prefetchScan(workspace.discovery());
                Optional<Coverage> unchanged = paths.isEmpty() && !verify && !indexDamaged
                        ? SyncFingerprint.cachedCoverage(workspace)
                        : Optional.empty();
                if (unchanged.isPresent()) {
                    return new Answer<>(new SyncReport(0, 0, 0, List.of()), unchanged.get());
                }
                return syncLocked(workspace, extra, verify, indexDamaged || verify);
            }
        });
    }

    private Answer<SyncReport> syncLocked(Workspace workspace, ExtraPaths extra, boolean verify, boolean indexDamaged)
            throws IOException {
        try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
            RememberedPaths.add(store, extra.accepted());
            SyncResult result = writer.sync(SyncOptions.NO_DEADLINE.verifying(verify));
            writer.finishUpgrade(Deadline.never());
            SyncReport report = new SyncReport(
                    result.filesRead(),
                    result.bytesRead(),
                    result.entriesAdded(),
                    extra.unrecognised().stream().map(redactor::line).toList());
            try (ReadView view = ReadView.after(workspace, result)) {
                Answer<SyncReport> answer = queries.runOn(view, Filters.NONE, Deadline.never(), context -> report);
                SyncFingerprint.save(workspace, view, answer.coverage());
                return answer;
            }
        }
    }

    /** Creates the store if it is missing. Gives up if {@code stop} passes while waiting for the write lock. */
    public void createStore(Deadline stop) {
        workspaces.withErrorMessages(workspace -> {
            try (StoreLock lock = store.exists()
                    ? null
                    : StoreLock.acquire(store, StoreLock.Purpose.WRITE, stop, workspace.progress()::notice)) {
                if (lock != null) {
                    store.create();
                }
            }
            return true;
        });
    }

    /** Syncs whenever a transcript changes, until {@code stop}, which is polled several times a second, is true. */
    public void watch(BooleanSupplier stop, WatchListener listener) {
        workspaces.withErrorMessages(workspace -> {
            try (SharedCache ownCache = sharedCache == null ? new SharedCache(store) : null) {
                SharedCache cache = requireNonNull(sharedCache == null ? ownCache : sharedCache);
                new Watcher(
                                store,
                                () -> workspaces.withCurrentConfiguration().workspace(cache),
                                cache.scanner(),
                                stop::getAsBoolean,
                                listener,
                                failure -> ErrorTranslator.translate(failure, store, redactor))
                        .run();
            }
            return true;
        });
    }

    /** Rebuilds the index from the archive. Queries and syncs can run meanwhile. */
    public Answer<Status> rebuild() {
        workspaces.withErrorMessages(workspace -> {
            requireStore();
            Rebuild.run(workspace);
            return true;
        });
        return status(Filters.NONE);
    }

    /** Checks the store without changing it. */
    public Diagnosis doctor() {
        return workspaces.withErrorMessages(workspace -> Doctor.examine(
                workspace, redactor, Deadline.after(settings.halfTimeout()).or(settings.cancelled())));
    }

    /** Syncs, then writes the whole archive to one file, or only the sessions that are named. */
    public Backup.Report backup(Path file, String... sessions) {
        Bundle bundle = sessions.length == 0
                ? null
                : queries.run(
                                Filters.NONE,
                                Settings.Freshness.THOROUGH,
                                context -> Bundle.of(
                                        List.of(sessions), context.history().sessions()))
                        .value();
        return workspaces.withIndexRepair((workspace, indexDamaged) ->
                Backup.write(workspace, settings.workingFolder().resolve(file), bundle, indexDamaged));
    }

    public Redactor redactor() {
        return redactor;
    }

    public boolean hasTeam() {
        return workspaces.configuration().team().isOn();
    }

    /** Throws unless {@code team.url} is set. */
    public Team team() {
        return new Team(queries, store, settings);
    }

    public SessionManager manager() {
        return new SessionManager(queries, store, settings);
    }

    /** Merges a backup into the store, removing nothing. */
    public Restore.Report restore(Path file) {
        return workspaces.withIndexRepair((workspace, indexDamaged) ->
                Restore.merge(workspace, settings.workingFolder().resolve(file), indexDamaged));
    }

    /**
     * Erases sessions from the archive and the index, and prevents them from being synced again.
     *
     * @param confirm receives what would be erased and returns whether to proceed; called with no lock held
     */
    public ForgetReport forget(SessionEraser.Request request, Predicate<ForgetReport> confirm) {

        SessionEraser.Proposal proposal = workspaces.withIndexRepair((workspace, indexDamaged) ->
                new SessionEraser(workspace, redactor).propose(request, settings.workingFolder(), indexDamaged));
        return confirm.test(proposal.report())
                ? workspaces.withIndexRepair((workspace, indexDamaged) ->
                        new SessionEraser(workspace, redactor).execute(proposal, indexDamaged))
                : proposal.report();
    }

    private void requireStore() {
        if (!store.exists()) {
            throw PrecedentException.notFound(
                    "There is no store at %s. Run precedent sync to make one.".formatted(store.folder()));
        }
    }
}
