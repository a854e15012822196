package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.TeamCoverage;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Cluster;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.cluster.TeamIndex;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.publish.Approval;
import dev.precedent.indexer.team.publish.Machine;
import dev.precedent.indexer.team.publish.Marks;
import dev.precedent.indexer.team.publish.PublishReport;
import dev.precedent.indexer.team.publish.Publisher;
import dev.precedent.indexer.team.publish.TeamStatus;
import dev.precedent.indexer.team.publish.WithdrawalRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Publishes to the team's cluster, and removes from it. Every failure is a {@link PrecedentException}. */
public final class Team {
    /**
     * The outcome of a withdrawal, or of forgetting.
     *
     * @param sessions how many stay out of the cluster now, or may go there again
     * @param removed how many of those the cluster held
     * @param pending why they could not be removed yet; null if they were
     */
    public record Removal(
            int sessions, int removed, @Nullable String pending) {}

    /** What a server's run has done. */
    public record Changes(long entriesPublished, int sessionsRemoved) {
        public static final Changes NONE = new Changes(0, 0);
    }

    private interface Work<T> {
        T run(Publisher publisher, QueryContext context) throws IOException;
    }

    private final QueryRunner queries;
    private final Store store;
    private final Settings settings;
    private final Configuration configuration;
    private final TeamSettings team;

    Team(QueryRunner queries, Store store, Settings settings) {
        this.queries = queries;
        this.store = store;
        this.settings = settings;
        configuration = queries.workspaces().configuration();
        team = required(configuration.team(), settings);
    }

    static TeamSettings required(TeamSettings team, Settings settings) {
        if (!team.isOn()) {
            throw unset("team.url = https://HOST:9200", settings);
        }
        return team;
    }

    private static PrecedentException unset(String line, Settings settings) {
        return new PrecedentException(
                PrecedentException.Kind.CONFIGURATION,
                "This needs the line \"%s\" in %s. See precedent team --help."
                        .formatted(line, settings.configuration()));
    }

    public Answer<PublishReport> dryRun() {
        return reading((publisher, context) ->
                publisher.strictIf(settings.redaction() == RedactionMode.STRICT).dryRun(Approval.of(team)));
    }

    /** Publishes the index as it is, and lets a server go on with the same settings. Strict masking stays on, so that no later run reveals what this one masks. */
    public Answer<PublishReport> publish() {
        if (settings.redaction() == RedactionMode.STRICT) {
            change(withdrawals -> withdrawals.plus(Withdrawals.STRICT));
        }
        return changing(
                        Deadline.never(),
                        (publisher, context) ->
                                publish(publisher, context, Approval.of(team), true, settings.cancelled()))
                .orElseThrow();
    }

    /**
     * For a server. It publishes only what the user has published by hand before, and otherwise only removes.
     *
     * @param compare whether to check the marks against the cluster first
     */
    public Changes keepUp(boolean compare, Deadline stop) {
        return team.name() == null
                ? Changes.NONE
                : changing(stop, (publisher, context) -> keepUp(publisher, context, compare, stop))
                        .map(Answer::value)
                        .orElse(Changes.NONE);
    }

    private Changes keepUp(Publisher publisher, QueryContext context, boolean compare, Deadline stop)
            throws IOException {
        Approval approval = Approval.of(publisher.marks());
        if (approval.isFor(team)) {
            PublishReport report = publish(publisher, context, approval, compare, stop);
            requireDone(report.problems().isEmpty() ? null : report.problems().getFirst());
            return new Changes(report.entries(), report.removed().size());
        }
        Removal removal = compare ? remove(publisher, 0, stop) : new Removal(0, 0, null);
        requireDone(removal.pending());
        return new Changes(0, removal.removed());
    }

    private static void requireDone(@Nullable String problem) {
        if (problem != null) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO, "Not all has reached the team's cluster: %s.".formatted(problem));
        }
    }

    private PublishReport publish(
            Publisher publisher, QueryContext context, Approval approval, boolean compare, Deadline stop)
            throws IOException {
        boolean behind = context.coverage().gaps().stream()
                .anyMatch(gap -> gap.reason() == Gap.Reason.PENDING && !Gap.BEING_WRITTEN.equals(gap.detail()));
        try (Cluster cluster = connect(stop)) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            PublishReport report = publisher.publish(
                    index, approval, compare, behind ? null : settings.clock().instant());
            if (compare) {
                index.refresh();
            }
            return report;
        } catch (ClusterException e) {
            publisher.marks().set(Publisher.ERROR, requireNonNull(e.getMessage()));
            publisher.marks().commit();
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "Publishing to %s stopped: %s. What it has accepted stays, and the next run sends the rest."
                            .formatted(team.address(), e.getMessage()),
                    e);
        }
    }

    /** The withdrawal is recorded first, and holds even if the cluster cannot be reached. */
    public Removal withdraw(WithdrawalRequest request) {
        Withdrawals added = resolve(request);
        change(withdrawals -> withdrawals.plus(added));
        return removeUnwanted(added.sessions().size());
    }

    /** Needs the cluster, which also holds the withdrawal. */
    public Removal undo(WithdrawalRequest request) {
        Withdrawals named = resolve(request);
        return changing(Deadline.never(), (publisher, context) -> undo(publisher, named))
                .orElseThrow()
                .value();
    }

    private Removal undo(Publisher publisher, Withdrawals named) throws IOException {
        try (Cluster cluster = connect(settings.cancelled())) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            boolean exists = publisher.compare(index);
            Withdrawals undone = publisher.undoable(named);
            if (exists) {
                publisher.revoke(index, undone);
            }
            change(withdrawals -> withdrawals.minus(undone));
            return new Removal(undone.sessions().size(), 0, null);
        } catch (ClusterException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "Nothing was undone, since %s failed: %s.".formatted(team.address(), e.getMessage()),
                    e);
        }
    }

    /** Asks the cluster only for a name that the store does not know. */
    private Withdrawals resolve(WithdrawalRequest request) {
        try {
            return reading((publisher, context) -> request.resolve(context, publisher.marks()))
                    .value();
        } catch (PrecedentException e) {
            if (e.kind() != PrecedentException.Kind.NOT_FOUND
                    || removeUnwanted(0).pending() != null) {
                throw e;
            }
            return reading((publisher, context) -> request.resolve(context, publisher.marks()))
                    .value();
        }
    }

    private void change(UnaryOperator<Withdrawals> change) {
        queries.workspaces().withErrorMessages(workspace -> {
            try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE)) {
                change.apply(Withdrawals.of(store)).save(store);
            }
            return true;
        });
    }

    /** Removes what was forgotten. Empty for a member who only searches. */
    public Optional<Removal> removeForgotten(int sessions) {
        return team.name() == null ? Optional.empty() : Optional.of(removeUnwanted(sessions));
    }

    private Removal removeUnwanted(int sessions) {
        return changing(
                        Deadline.after(settings.timeout()),
                        (publisher, context) -> remove(publisher, sessions, settings.cancelled()))
                .map(Answer::value)
                .orElseGet(() -> new Removal(sessions, 0, "another process is publishing"));
    }

    private Removal remove(Publisher publisher, int sessions, Deadline stop) throws IOException {
        try (Cluster cluster = connect(stop)) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            return new Removal(
                    sessions,
                    publisher.compare(index) ? publisher.removeUnwanted(index).size() : 0,
                    null);
        } catch (ClusterException e) {
            return new Removal(sessions, 0, e.getMessage());
        }
    }

    public Answer<TeamStatus> status() {
        Answer<Optional<TeamStatus.Own>> own = team.name() == null
                ? queries.run(Filters.NONE, settings.freshness(), context -> Optional.empty())
                : reading((publisher, context) -> Optional.of(publisher.status(queries.redactor())));
        Coverage coverage = own.coverage().withTeam(null);
        List<TeamCoverage.Publisher> publishers = List.of();
        boolean reachable = true;
        try (Cluster cluster = Cluster.forQuery(
                team, settings.credentials(), settings.timeout().dividedBy(2), settings.cancelled())) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            TeamSearcher searcher = new TeamSearcher(index, "");
            publishers = index.exists() ? searcher.publishers(queries.redactor()) : List.of();
            coverage = searcher.shardFailure()
                    .map(cause -> Gap.ofTeam(team.address(), cause))
                    .map(coverage::with)
                    .orElse(coverage);
        } catch (ClusterException e) {
            coverage = coverage.with(Gap.ofTeam(team.address(), requireNonNull(e.getMessage())));
            reachable = false;
        }
        return new Answer<>(
                new TeamStatus(
                        team.address(), team.index(), team.name(), own.value().orElse(null), reachable, publishers),
                coverage);
    }

    /** Sessions that were published under these names are out of reach of the present one. */
    public List<String> formerNames() {
        return queries.workspaces().withErrorMessages(workspace -> Marks.formerNames(store, team));
    }

    private Cluster connect(Deadline stop) {
        return Cluster.forChanges(team, settings.credentials(), settings.timeout(), stop);
    }

    private <T> Answer<T> reading(Work<T> work) {
        String name = name();
        return queries.run(Filters.NONE, settings.freshness(), context -> {
            try (Marks marks = Marks.openToRead(store, team)) {
                return work.run(publisher(name, context, marks), context);
            }
        });
    }

    /** The snapshot is taken with the lock held, so that no run undoes a later one's work. Empty if the lock stays taken. */
    private <T> Optional<Answer<T>> changing(Deadline giveUp, Work<T> work) {
        String name = name();
        return queries.workspaces().withErrorMessages(workspace -> {
            try (StoreLock lock =
                    StoreLock.acquire(store, StoreLock.Purpose.TEAM, giveUp, workspace.progress()::notice)) {
                return lock == null
                        ? Optional.empty()
                        : Optional.of(queries.run(Filters.NONE, Settings.Freshness.AS_STORED, context -> {
                            try (Marks marks = Marks.open(store, team)) {
                                return work.run(publisher(name, context, marks), context);
                            }
                        }));
            }
        });
    }

    private Publisher publisher(String name, QueryContext context, Marks marks) throws IOException {
        return new Publisher(
                context.history(),
                store,
                configuration,
                new Member(name, Machine.name(store, settings.home())),
                marks,
                Withdrawals.of(store).isStrict());
    }

    private String name() {
        if (team.name() == null) {
            throw unset("team.name = YOUR NAME", settings);
        }
        return team.name();
    }
}
