package dev.precedent.indexer;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.QueryContext;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Cluster;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.publish.Machine;
import dev.precedent.indexer.team.publish.Marks;
import dev.precedent.indexer.team.publish.Publisher;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs the work of a team command with a snapshot of the index, the marks and the locks that it needs. */
record TeamRunner(QueryRunner queries, Store store, Settings settings, TeamSettings team) {

    interface Work<T> {
        T run(Publisher publisher, QueryContext context) throws IOException;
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

    Cluster connect(Deadline stop) {
        return Cluster.forChanges(team, settings.credentials(), settings.timeout(), stop);
    }

    <T> Answer<T> reading(Work<T> work) {
        String name = name();
        return queries.run(Filters.NONE, settings.freshness(), context -> {
            try (Marks marks = Marks.openToRead(store, team)) {
                return work.run(publisher(name, context, marks), context);
            }
        });
    }

    /** The snapshot is taken with the lock held, so that no run undoes a later one's work. Empty if the lock stays taken. */
    <T> Optional<Answer<T>> changing(Deadline giveUp, Work<T> work) {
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

    void changeWithdrawals(UnaryOperator<Withdrawals> change) {
        queries.workspaces().withErrorMessages(workspace -> {
            try (StoreLock lock = workspace.lock(StoreLock.Purpose.WRITE)) {
                change.apply(Withdrawals.of(store)).save(store);
            }
            return true;
        });
    }

    private Publisher publisher(String name, QueryContext context, Marks marks) throws IOException {
        return new Publisher(
                context.history(),
                store,
                queries.workspaces().configuration(),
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
