package dev.precedent.indexer;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Cluster;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.TeamIndex;
import dev.precedent.indexer.team.publish.Publisher;
import dev.precedent.indexer.team.publish.WithdrawalRequest;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Withdraws sessions from the team's cluster. Every failure is a {@link PrecedentException}. */
public final class TeamRemover {
    private final TeamRunner runner;
    private final Settings settings;
    private final TeamSettings team;

    TeamRemover(TeamRunner runner) {
        this.runner = runner;
        settings = runner.settings();
        team = runner.team();
    }

    /**
     * The outcome of a withdrawal, or of forgetting.
     *
     * @param sessions how many stay out of the cluster now, or may go there again
     * @param removed how many of those the cluster held
     * @param pending why they could not be removed yet; null if they were
     */
    public record Removal(
            int sessions, int removed, @Nullable String pending) {}

    /** The withdrawal is recorded first, and holds even if the cluster cannot be reached. */
    public Removal withdraw(WithdrawalRequest request) {
        Withdrawals added = resolve(request);
        runner.changeWithdrawals(withdrawals -> withdrawals.plus(added));
        return removeUnwanted(added.sessions().size());
    }

    /** Needs the cluster, which also holds the withdrawal. */
    public Removal undo(WithdrawalRequest request) {
        Withdrawals named = resolve(request);
        return runner.changing(Deadline.never(), (publisher, context) -> undo(publisher, named))
                .orElseThrow()
                .value();
    }

    private Removal undo(Publisher publisher, Withdrawals named) throws IOException {
        try (Cluster cluster = runner.connect(settings.cancelled())) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            boolean exists = publisher.removals().compare(index);
            Withdrawals undone = publisher.removals().undoable(named);
            if (exists) {
                publisher.removals().revoke(index, undone);
            }
            runner.changeWithdrawals(withdrawals -> withdrawals.minus(undone));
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
            return resolveOffline(request);
        } catch (PrecedentException e) {
            if (e.kind() != PrecedentException.Kind.NOT_FOUND
                    || removeUnwanted(0).pending() != null) {
                throw e;
            }
            return resolveOffline(request);
        }
    }

    private Withdrawals resolveOffline(WithdrawalRequest request) {
        return runner.reading((publisher, context) -> request.resolve(context, publisher.marks()))
                .value();
    }

    /** Removes what was forgotten. Empty for a member who only searches. */
    public Optional<Removal> removeForgotten(int sessions) {
        return team.name() == null ? Optional.empty() : Optional.of(removeUnwanted(sessions));
    }

    private Removal removeUnwanted(int sessions) {
        return runner.changing(
                        Deadline.after(settings.timeout()),
                        (publisher, context) -> remove(publisher, sessions, settings.cancelled()))
                .map(Answer::value)
                .orElseGet(() -> new Removal(sessions, 0, "another process is publishing"));
    }

    Removal remove(Publisher publisher, int sessions, Deadline stop) throws IOException {
        try (Cluster cluster = runner.connect(stop)) {
            TeamIndex index = new TeamIndex(cluster, team.index());
            return new Removal(
                    sessions,
                    publisher.removals().compare(index)
                            ? publisher.removals().removeUnwanted(index).size()
                            : 0,
                    null);
        } catch (ClusterException e) {
            return new Removal(sessions, 0, e.getMessage());
        }
    }
}
