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
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Cluster;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.TeamIndex;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.publish.Approval;
import dev.precedent.indexer.team.publish.Marks;
import dev.precedent.indexer.team.publish.PublishReport;
import dev.precedent.indexer.team.publish.Publisher;
import dev.precedent.indexer.team.publish.TeamStatus;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Publishes to the team's cluster. Every failure is a {@link PrecedentException}. */
public final class Team {

    /** What {@link #keepUp} has done. */
    public record Changes(long entriesPublished, int sessionsRemoved) {
        public static final Changes NONE = new Changes(0, 0);
    }

    private final QueryRunner queries;
    private final Store store;
    private final Settings settings;
    private final TeamRunner runner;
    private final TeamSettings team;

    Team(QueryRunner queries, Store store, Settings settings) {
        this.queries = queries;
        this.store = store;
        this.settings = settings;
        team = TeamRunner.required(queries.workspaces().configuration().team(), settings);
        runner = new TeamRunner(queries, store, settings, team);
    }

    public TeamRemover remover() {
        return new TeamRemover(runner);
    }

    public Answer<PublishReport> dryRun() {
        return runner.reading((publisher, context) ->
                publisher.strictIf(settings.redaction() == RedactionMode.STRICT).dryRun(Approval.of(team)));
    }

    /** Publishes the index as it is, and lets a server go on with the same settings. Strict masking stays on, so that no later run reveals what this one masks. */
    public Answer<PublishReport> publish() {
        if (settings.redaction() == RedactionMode.STRICT) {
            runner.changeWithdrawals(withdrawals -> withdrawals.plus(Withdrawals.STRICT));
        }
        return runner.changing(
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
                : runner.changing(stop, (publisher, context) -> keepUp(publisher, context, compare, stop))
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
        TeamRemover.Removal removal =
                compare ? remover().remove(publisher, 0, stop) : new TeamRemover.Removal(0, 0, null);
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
        boolean behind = context.coverage().gaps().stream().anyMatch(Gap::isUnsynced);
        try (Cluster cluster = runner.connect(stop)) {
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

    public Answer<TeamStatus> status() {
        Answer<Optional<TeamStatus.Own>> own = team.name() == null
                ? queries.run(Filters.NONE, settings.freshness(), context -> Optional.empty())
                : runner.reading((publisher, context) -> Optional.of(publisher.status(queries.redactor())));
        Coverage coverage = own.coverage().withTeam(null);
        List<TeamCoverage.Publisher> publishers = List.of();
        boolean reachable = true;
        try (Cluster cluster =
                Cluster.forQuery(team, settings.credentials(), settings.halfTimeout(), settings.cancelled())) {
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
}
