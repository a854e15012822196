package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.activity.Step;
import dev.precedent.core.activity.Steps;
import dev.precedent.core.audit.Audit;
import dev.precedent.core.audit.AuditReport;
import dev.precedent.core.audit.AuditRequest;
import dev.precedent.core.digest.Digest;
import dev.precedent.core.digest.Digester;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.export.ExportReport;
import dev.precedent.core.export.Exporter;
import dev.precedent.core.grep.Grep;
import dev.precedent.core.grep.GrepRequest;
import dev.precedent.core.grep.GrepResult;
import dev.precedent.core.history.Session;
import dev.precedent.core.insight.SessionDetail;
import dev.precedent.core.insight.SessionDirectory;
import dev.precedent.core.insight.SessionList;
import dev.precedent.core.insight.SessionsRequest;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Unarchived;
import dev.precedent.core.read.Arrivals;
import dev.precedent.core.read.ReadRequest;
import dev.precedent.core.read.Reading;
import dev.precedent.core.read.Records;
import dev.precedent.core.read.WaitRequest;
import dev.precedent.core.read.Window;
import dev.precedent.core.redact.Gate;
import dev.precedent.core.search.Search;
import dev.precedent.core.search.SearchRequest;
import dev.precedent.core.search.SearchResult;
import dev.precedent.core.search.Trail;
import dev.precedent.core.search.TrailResult;
import dev.precedent.core.sql.SqlQuery;
import dev.precedent.core.sql.SqlResult;
import dev.precedent.core.usage.Accounting;
import dev.precedent.core.usage.UsageReport;
import dev.precedent.indexer.admin.Backup;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.Doctor;
import dev.precedent.indexer.admin.Erasure;
import dev.precedent.indexer.admin.Forgetting;
import dev.precedent.indexer.admin.Restore;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.discover.Discovery;
import dev.precedent.indexer.discover.Repositories;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.sync.Current;
import dev.precedent.indexer.sync.ExtraPaths;
import dev.precedent.indexer.sync.LooseFiles;
import dev.precedent.indexer.sync.PassOptions;
import dev.precedent.indexer.sync.PassResult;
import dev.precedent.indexer.sync.Rebuild;
import dev.precedent.indexer.sync.Receipt;
import dev.precedent.indexer.sync.StoreWriter;
import dev.precedent.indexer.sync.Workspace;
import dev.precedent.indexer.sync.WriteFailures;
import dev.precedent.indexer.warm.Fleeting;
import dev.precedent.indexer.warm.Resident;
import dev.precedent.indexer.watch.Vigil;
import dev.precedent.indexer.watch.WatchListener;
import dev.precedent.indexer.watch.Watcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * History, and the upkeep of its store.
 *
 * <p>An instance holds no open file and may be shared by threads. Each query first catches up with the disk, needs no
 * write access and never waits for a writer. Every failure is a {@link PrecedentException}.
 */
public final class Engine {
    private final Settings settings;
    private final Operations operations;
    private final Inquiries inquiries;
    private final @Nullable Resident resident;
    private final Store store;
    private final Gate gate;

    private Engine(Settings settings, @Nullable Resident resident) {
        this.resident = resident;
        this.settings = settings;
        Configuration configuration =
                Configuration.read(settings.configuration(), settings.home().folder());
        store = new Store(settings.store());

        gate = new Gate(settings.redaction(), configuration.secrets());
        operations = new Operations(settings, configuration, store, gate, resident);
        inquiries = new Inquiries(operations, settings, store, gate);
    }

    public static Engine open(Settings settings) {
        return new Engine(settings, null);
    }

    /** For a process that stays, and keeps the store open between its queries. */
    public static Engine open(Settings settings, Resident resident) {
        return new Engine(settings, resident);
    }

    public Answer<SearchResult> search(SearchRequest request) {
        return inquiries.ask(
                request.filters(),
                settings.freshness(),
                inquiry -> new Search(
                                inquiry.history(), inquiry.scope(), inquiry.excerpts(), request, inquiry.deadline())
                        .run());
    }

    /** A topic's exchanges, oldest first. The request's limit is the number of steps; its order and cursor are not used. */
    public Answer<TrailResult> trail(SearchRequest request) {
        return inquiries.ask(
                request.filters(),
                settings.freshness(),
                inquiry -> new Trail(
                                inquiry.history(), inquiry.scope(), inquiry.excerpts(), request, inquiry.deadline())
                        .run());
    }

    public Answer<List<Window>> read(ReadRequest request) {
        return inquiries.ask(
                request.filters(),
                settings.freshness(),
                inquiry -> new Reading(inquiry.history(), inquiry.scope(), inquiry.excerpts(), request).run());
    }

    public Answer<GrepResult> grep(GrepRequest request) {
        return inquiries.ask(
                request.filters(),
                settings.freshness(),
                inquiry -> new Grep(
                                inquiry.history(),
                                inquiry.scope(),
                                inquiry.excerpts(),
                                inquiry.originals(),
                                request,
                                inquiry.deadline())
                        .run());
    }

    public Answer<SessionList> sessions(SessionsRequest request) {
        return inquiries.ask(
                request.filters(),
                settings.freshness(),
                inquiry -> directory(inquiry).list(request, inquiry.scope(), inquiry.deadline()));
    }

    /** All that is known of the session that a key, an id, a prefix of either or a title names. */
    public Answer<SessionDetail> session(String name) {
        return inquiries.ask(
                Filters.builder().session(name).build(),
                settings.freshness(),
                inquiry -> directory(inquiry).describe(name));
    }

    private SessionDirectory directory(Inquiries.Inquiry inquiry) {
        return new SessionDirectory(
                inquiry.history(),
                inquiry.excerpts(),
                inquiry.originals(),
                settings.clock().instant());
    }

    /** Writes a session's original records, and returns their number. */
    public Answer<Long> records(String session, Records.Sink sink) {
        return inquiries.ask(
                Filters.builder().session(session).build(),
                settings.freshness(),
                inquiry -> new Records(inquiry.history(), inquiry.originals(), gate).write(session, sink));
    }

    /** Blocks until enough new entries have arrived or the timeout has passed, and returns those that did. */
    public Answer<List<Excerpt>> await(WaitRequest request) {
        Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
        Arrivals arrivals = new Arrivals(request, settings.clock(), gate);
        while (true) {
            Vigil vigil = new Vigil(arrivals.files());
            Answer<List<Excerpt>> answer = inquiries.ask(
                    request.filters(),
                    Settings.Freshness.QUICK,
                    inquiry -> arrivals.look(inquiry.history(), inquiry.scope(), inquiry.excerpts()));
            if (arrivals.isSatisfied() || deadline.passed()) {
                return answer;
            }
            vigil.awaitChange(deadline);
        }
    }

    public Answer<Digest> digest(String name, Filters filters, boolean withConversation) {
        return inquiries.ask(filters.withSessions(List.of(name)), settings.freshness(), inquiry -> {
            Session session = inquiry.history().sessions().require(name);
            List<Step> steps = inquiry.scope().admits(session)
                    ? new Steps(inquiry.history(), inquiry.scope().rows()).of(session)
                    : List.of();
            return new Digester(inquiry.history(), session, steps, inquiry.excerpts()).digest(withConversation);
        });
    }

    public Answer<UsageReport> usage(Filters filters, UsageReport.Grouping by) {
        return inquiries.ask(
                filters,
                settings.freshness(),
                inquiry -> new Accounting(
                                inquiry.history(),
                                inquiry.scope(),
                                inquiry.excerpts(),
                                settings.clock().getZone(),
                                inquiry.deadline())
                        .report(by, settings.home()));
    }

    /** Hands over each selected session, masked. It takes as long as it takes. */
    public Answer<ExportReport> export(Filters filters, Exporter.Sink sink) {
        return inquiries.ask(
                filters,
                settings.freshness(),
                inquiry -> new Exporter(inquiry.history(), inquiry.excerpts())
                        .run(inquiry.scope(), inquiry.coverage(), sink));
    }

    /** Whether a file lies where only an agent or the store may write. */
    public boolean isOffLimits(Path file) {
        return operations.explaining(workspace -> Stream.concat(
                        Stream.of(store.folder()),
                        workspace.discovery().roots().stream()
                                .filter(root -> root.adapter() != null)
                                .map(Discovery.Root::path))
                .anyMatch(root -> Disk.resolved(file).startsWith(Disk.resolved(root))));
    }

    /** Files and folders are read as they are, and the store is then neither read nor made. */
    public Answer<AuditReport> audit(AuditRequest request) {
        Inquiries.Question<AuditReport> audit =
                inquiry -> new Audit(inquiry.history(), inquiry.excerpts(), request, Repositories::recordedCheckouts)
                        .run(inquiry.scope(), inquiry.deadline());
        List<Path> paths = LooseFiles.among(request.targets(), settings.workingFolder());
        if (paths.isEmpty()) {
            return inquiries.ask(request.filters().withSessions(request.targets()), settings.freshness(), audit);
        }
        try (Fleeting warmth = new Fleeting(store);
                Current files = LooseFiles.read(paths, operations.workspace(warmth))) {
            return inquiries.answer(files, request.filters(), settings.cancelled(), audit);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw Failures.explain(e, store, gate);
        }
    }

    /** Empty if time ran out. */
    public Answer<Optional<SqlResult>> sql(String query, Filters filters) {
        return inquiries.ask(
                filters,
                settings.freshness(),
                inquiry -> new SqlQuery(inquiry.history(), inquiry.scope(), inquiry.excerpts(), inquiry.deadline())
                        .run(query));
    }

    /** Never syncs. */
    public Answer<Status> status(Filters filters) {
        Answer<Status> answer = inquiries.ask(
                filters,
                settings.freshness().isThorough() ? Settings.Freshness.AS_STORED_CHECKED : Settings.Freshness.AS_STORED,
                inquiry -> Status.of(inquiry.history(), inquiry.scope(), store, gate));
        return answer.coverage().complete()
                ? answer
                : new Answer<>(answer.value(), answer.coverage().with(unarchived()));
    }

    private @Nullable Unarchived unarchived() {
        return operations
                .explaining(workspace -> Optional.ofNullable(WriteFailures.probe(workspace)))
                .map(found -> found.passing(gate::line))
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
        return operations.healing((workspace, distrustIndex) -> {
            ExtraPaths extra = ExtraPaths.check(
                    paths.stream()
                            .map(path -> settings.workingFolder().resolve(path).normalize())
                            .toList(),
                    workspace);
            try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE)) {
                workspace.warmth().expectScan(workspace.discovery());
                Optional<Coverage> unchanged =
                        paths.isEmpty() && !verify && !distrustIndex ? Receipt.redeem(workspace) : Optional.empty();
                if (unchanged.isPresent()) {
                    return new Answer<>(new SyncReport(0, 0, 0, List.of()), unchanged.get());
                }
                return write(workspace, extra, verify, distrustIndex || verify);
            }
        });
    }

    private Answer<SyncReport> write(Workspace workspace, ExtraPaths extra, boolean verify, boolean distrustIndex)
            throws IOException {
        try (StoreWriter writer = StoreWriter.open(workspace, distrustIndex)) {
            RememberedPaths.add(store, extra.accepted());
            PassResult pass = writer.sync(PassOptions.WHOLE.verifying(verify));
            SyncReport report = new SyncReport(
                    pass.filesRead(),
                    pass.bytesRead(),
                    pass.entriesAdded(),
                    extra.unrecognised().stream().map(gate::line).toList());
            try (Current current = Current.after(workspace, pass)) {
                Answer<SyncReport> answer =
                        inquiries.answer(current, Filters.NONE, Deadline.never(), inquiry -> report);
                Receipt.issue(workspace, current, answer.coverage());
                return answer;
            }
        }
    }

    /** Syncs whenever a transcript changes, until {@code stop} says so. It is polled several times a second. */
    public void watch(BooleanSupplier stop, WatchListener listener) {
        operations.explaining(workspace -> {
            try (Resident own = resident == null ? new Resident(store) : null) {
                Resident lasting = requireNonNull(resident == null ? own : resident);
                new Watcher(
                                store,
                                () -> operations.withCurrentConfiguration().workspace(lasting),
                                lasting.lookout(),
                                stop::getAsBoolean,
                                listener,
                                failure -> Failures.explain(failure, store, gate))
                        .run();
            }
            return true;
        });
    }

    /** Builds the index anew from the archive. Searches and syncs go on meanwhile. */
    public Answer<Status> rebuild() {
        operations.explaining(workspace -> {
            requireStore();
            Rebuild.run(workspace);
            return true;
        });
        return status(Filters.NONE);
    }

    /** Checks the store and changes nothing. */
    public Diagnosis doctor() {
        return operations.explaining(workspace -> Doctor.examine(
                workspace, gate, Deadline.after(settings.timeout().dividedBy(2)).or(settings.cancelled())));
    }

    /** Syncs, then writes the whole archive to one file. */
    public Backup.Report backup(Path file) {
        return operations.healing((workspace, distrustIndex) ->
                Backup.write(workspace, settings.workingFolder().resolve(file), distrustIndex));
    }

    /** Merges a backup into the store. It removes nothing. */
    public Restore.Report restore(Path file) {
        return operations.healing((workspace, distrustIndex) ->
                Restore.merge(workspace, settings.workingFolder().resolve(file), distrustIndex));
    }

    /**
     * Erases sessions from the archive and the index, and keeps them from coming back.
     *
     * @param confirm is shown what would be erased, and says whether to go ahead; no lock is held meanwhile
     */
    public Erasure forget(Forgetting.Request request, Predicate<Erasure> confirm) {

        Forgetting.Proposal proposal = operations.healing((workspace, distrustIndex) ->
                new Forgetting(workspace, gate).propose(request, settings.workingFolder(), distrustIndex));
        return confirm.test(proposal.erasure())
                ? operations.healing(
                        (workspace, distrustIndex) -> new Forgetting(workspace, gate).carryOut(proposal, distrustIndex))
                : proposal.erasure();
    }

    private void requireStore() {
        if (!store.exists()) {
            throw PrecedentException.notFound(
                    "There is no store at %s. Run precedent sync to make one.".formatted(store.folder()));
        }
    }
}
