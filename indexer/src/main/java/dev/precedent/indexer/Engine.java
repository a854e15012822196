package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.audit.Audit;
import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.export.ExportReport;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.feature.read.NewEntryCollector;
import dev.precedent.core.feature.read.RecordPrinter;
import dev.precedent.core.feature.read.WaitRequest;
import dev.precedent.core.feature.read.WaitResult;
import dev.precedent.core.feature.sql.SqlQuery;
import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.admin.Backup;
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
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries on a store, and maintains it. Every front end calls this.
 *
 * <p>An instance holds no open file and may be shared by threads. Each query first catches up with the disk, needs no
 * write access and never waits for a writer. Every failure is a {@link PrecedentException}.
 */
public final class Engine {
    private final Settings settings;
    private final WorkspaceRunner workspaces;
    private final QueryRunner queries;
    private final @Nullable SharedCache sharedCache;
    private final Store store;
    private final Redactor redactor;

    private Engine(Settings settings, @Nullable SharedCache sharedCache) {
        this.sharedCache = sharedCache;
        this.settings = settings;
        Configuration configuration =
                Configuration.read(settings.configuration(), settings.home().folder());
        store = new Store(settings.store());

        redactor = new Redactor(settings.redaction(), configuration.secrets());
        workspaces = new WorkspaceRunner(settings, configuration, store, redactor, sharedCache);
        queries = new QueryRunner(workspaces, settings, store, redactor);
    }

    public static Engine open(Settings settings) {
        return new Engine(settings, null);
    }

    /** For a long-lived process, which keeps the store open between its queries. */
    public static Engine open(Settings settings, SharedCache sharedCache) {
        return new Engine(settings, sharedCache);
    }

    public <R> Answer<R> run(QueryRequest<R> request) {
        return queries.ask(request.selection(), settings.freshness(), request::run);
    }

    /** Writes a session's original records, and returns their number. */
    public Answer<Long> records(String session, RecordPrinter.Sink sink) {
        return queries.ask(
                Filters.NONE.withSessions(List.of(session)),
                settings.freshness(),
                context -> new RecordPrinter(context.history(), context.originals(), redactor).write(session, sink));
    }

    /** Blocks until enough new entries have arrived or the timeout has passed, and returns those that did. */
    public Answer<WaitResult> await(WaitRequest request) {
        Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
        NewEntryCollector arrivals = new NewEntryCollector(request, settings.clock(), redactor);
        while (true) {
            FileChangePoller poller = new FileChangePoller(arrivals.files());
            Answer<List<Excerpt>> answer = queries.ask(
                    request.filters(),
                    Settings.Freshness.QUICK,
                    context -> arrivals.collect(context.history(), context.scope(), context.excerpts()));
            if (arrivals.isSatisfied() || deadline.passed()) {
                return new Answer<>(new WaitResult(answer.value(), !arrivals.isSatisfied()), answer.coverage());
            }
            poller.awaitChange(deadline);
        }
    }

    /** Passes each selected session to the sink, masked. It has no timeout. */
    public Answer<ExportReport> export(Filters filters, Exporter.Sink sink) {
        return queries.ask(
                filters,
                settings.freshness(),
                context -> new Exporter(context.history(), context.excerpts())
                        .run(context.scope(), context.coverage(), sink));
    }

    /** Whether a file lies where only an agent or the store may write. */
    public boolean isOffLimits(Path file) {
        return workspaces.withErrorMessages(workspace -> Stream.concat(
                        Stream.of(store.folder()),
                        workspace.discovery().roots().stream()
                                .filter(root -> root.adapter() != null)
                                .map(Discovery.Root::path))
                .anyMatch(root -> Disk.resolved(file).startsWith(Disk.resolved(root))));
    }

    /** Files and folders are read as they are, and the store is then neither read nor made. */
    public Answer<AuditReport> audit(AuditRequest request) {
        QueryRunner.QueryLogic<AuditReport> audit =
                context -> new Audit(context.history(), context.excerpts(), request, Repositories::recordedCheckouts)
                        .run(context.scope(), context.deadline());
        List<Path> paths = InMemoryFiles.asPaths(request.targets(), settings.workingFolder());
        if (paths.isEmpty()) {
            return queries.ask(request.filters().withSessions(request.targets()), settings.freshness(), audit);
        }
        try (PerCallCache cache = new PerCallCache(store);
                ReadView files = InMemoryFiles.read(paths, workspaces.workspace(cache))) {
            return queries.answer(files, request.filters(), settings.cancelled(), audit);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw ErrorTranslator.explain(e, store, redactor);
        }
    }

    public Answer<SqlResult> sql(String query, Filters filters) {
        return queries.ask(
                filters,
                settings.freshness(),
                context -> new SqlQuery(context.history(), context.scope(), context.excerpts(), context.deadline())
                        .run(query));
    }

    /** Never syncs. */
    public Answer<Status> status(Filters filters) {
        Answer<Status> answer = queries.ask(
                filters,
                settings.freshness().isThorough() ? Settings.Freshness.AS_STORED_CHECKED : Settings.Freshness.AS_STORED,
                context -> Status.of(context.history(), context.scope(), store, redactor));
        return answer.coverage().complete()
                ? answer
                : new Answer<>(answer.value(), answer.coverage().with(unarchived()));
    }

    private @Nullable UnarchivedFiles unarchived() {
        return workspaces
                .withErrorMessages(workspace -> Optional.ofNullable(WriteFailures.probe(workspace)))
                .map(found -> found.redacted(redactor::line))
                .orElse(null);
    }

    public Answer<SyncReport> sync() {
        return sync(List.of(), false);
    }

    /**
     * Reads all that is new, waiting for any other writer first.
     *
     * @param paths further files and folders, which later syncs also read
     * @param verify whether to compare whole files with the archive, and the index with its checksums
     */
    public Answer<SyncReport> sync(List<Path> paths, boolean verify) {
        return workspaces.withIndexRepair((workspace, indexDamaged) -> {
            ExtraPaths extra = ExtraPaths.check(
                    paths.stream()
                            .map(path -> settings.workingFolder().resolve(path).normalize())
                            .toList(),
                    workspace);
            try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE)) {
                workspace.cache().prefetchScan(workspace.discovery());
                Optional<Coverage> unchanged = paths.isEmpty() && !verify && !indexDamaged
                        ? SyncFingerprint.cachedCoverage(workspace)
                        : Optional.empty();
                if (unchanged.isPresent()) {
                    return new Answer<>(new SyncReport(0, 0, 0, List.of()), unchanged.get());
                }
                return write(workspace, extra, verify, indexDamaged || verify);
            }
        });
    }

    private Answer<SyncReport> write(Workspace workspace, ExtraPaths extra, boolean verify, boolean indexDamaged)
            throws IOException {
        try (StoreWriter writer = StoreWriter.open(workspace, indexDamaged)) {
            RememberedPaths.add(store, extra.accepted());
            SyncResult pass = writer.sync(SyncOptions.UNLIMITED.verifying(verify));
            SyncReport report = new SyncReport(
                    pass.filesRead(),
                    pass.bytesRead(),
                    pass.entriesAdded(),
                    extra.unrecognised().stream().map(redactor::line).toList());
            try (ReadView current = ReadView.after(workspace, pass)) {
                Answer<SyncReport> answer = queries.answer(current, Filters.NONE, Deadline.never(), context -> report);
                SyncFingerprint.save(workspace, current, answer.coverage());
                return answer;
            }
        }
    }

    /** Makes an empty store if there is none, unless {@code stop} passes while another process is writing. */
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

    /** Syncs whenever a transcript changes, until {@code stop} is true. It is polled several times a second. */
    public void watch(BooleanSupplier stop, WatchListener listener) {
        workspaces.withErrorMessages(workspace -> {
            try (SharedCache own = sharedCache == null ? new SharedCache(store) : null) {
                SharedCache lasting = requireNonNull(sharedCache == null ? own : sharedCache);
                new Watcher(
                                store,
                                () -> workspaces.withCurrentConfiguration().workspace(lasting),
                                lasting.scanner(),
                                stop::getAsBoolean,
                                listener,
                                failure -> ErrorTranslator.explain(failure, store, redactor))
                        .run();
            }
            return true;
        });
    }

    /** Builds the index anew from the archive. Searches and syncs go on meanwhile. */
    public Answer<Status> rebuild() {
        workspaces.withErrorMessages(workspace -> {
            requireStore();
            Rebuild.run(workspace);
            return true;
        });
        return status(Filters.NONE);
    }

    /** Checks the store and changes nothing. */
    public Diagnosis doctor() {
        return workspaces.withErrorMessages(workspace -> Doctor.examine(
                workspace,
                redactor,
                Deadline.after(settings.timeout().dividedBy(2)).or(settings.cancelled())));
    }

    /** Syncs, then writes the whole archive to one file. */
    public Backup.Report backup(Path file) {
        return workspaces.withIndexRepair((workspace, indexDamaged) ->
                Backup.write(workspace, settings.workingFolder().resolve(file), indexDamaged));
    }

    /** Merges a backup into the store. It removes nothing. */
    public Restore.Report restore(Path file) {
        return workspaces.withIndexRepair((workspace, indexDamaged) ->
                Restore.merge(workspace, settings.workingFolder().resolve(file), indexDamaged));
    }

    /**
     * Erases sessions from the archive and the index, and keeps them from coming back.
     *
     * @param confirm is shown what would be erased, and says whether to go ahead; no lock is held meanwhile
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
