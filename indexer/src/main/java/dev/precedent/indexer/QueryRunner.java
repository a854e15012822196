package dev.precedent.indexer;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.LocalRepository;
import dev.precedent.core.index.Scope;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.PathSummary;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.ingest.coverage.CoverageCalculator;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.ingest.sync.CatchUp;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.team.query.TeamQuery;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.lucene.search.IndexSearcher;

/** Syncs, runs a query on the result, and adds the coverage to its answer. */
record QueryRunner(WorkspaceRunner workspaces, Settings settings, Store store, Redactor redactor) {
    interface Query<T> {
        T run(QueryContext context) throws IOException;
    }

    private interface ViewQuery<T> {
        Answer<T> run(ReadView view, Deadline deadline) throws IOException;
    }

    <T> Answer<T> run(Filters filters, Settings.Freshness freshness, Query<T> query) {
        return afterSync(freshness, (view, deadline) -> runOn(view, filters, deadline, query));
    }

    /** The cluster gets half of the timeout, and less if the sync took long, so that the store can still answer. */
    <T> Answer<T> runWithTeam(QueryRequest<T> request) {
        TeamSettings team = TeamRunner.required(workspaces.configuration().team(), settings);
        Deadline latest =
                Deadline.after(settings.timeout().multipliedBy(3).dividedBy(4)).or(settings.cancelled());
        return afterSync(
                settings.freshness(),
                (view, deadline) -> new TeamQuery<>(
                                request,
                                team,
                                view,
                                Tombstones.of(store),
                                this::repositoryAround,
                                redactor,
                                (combined, amend) ->
                                        runOn(combined, request.selection(), deadline, amend, request::run))
                        .run(settings.credentials(), settings.halfTimeout(), latest));
    }

    private LocalRepository repositoryAround(String path) {
        return Repositories.around(settings.workingFolder(), path);
    }

    private <T> Answer<T> afterSync(Settings.Freshness freshness, ViewQuery<T> query) {
        return workspaces.withIndexRepair((workspace, indexDamaged) -> {
            Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
            try (ReadView view = freshness.isAsStored()
                    ? ReadView.stored(workspace, freshness.scansAllFiles(), indexDamaged)
                    : CatchUp.run(
                            workspace,
                            settings.halfTimeout(),
                            settings.cancelled(),
                            freshness == Settings.Freshness.THOROUGH,
                            indexDamaged)) {
                // The query gets at least half the timeout, however long the sync took.
                Deadline minimum = Deadline.after(settings.halfTimeout());
                Deadline later = () -> deadline.passed() && minimum.passed();
                return query.run(view, later.or(settings.cancelled()));
            }
        });
    }

    <T> Answer<T> runOn(ReadView view, Filters filters, Deadline deadline, Query<T> query) throws IOException {
        return runOn(view, filters, deadline, UnaryOperator.identity(), query);
    }

    private <T> Answer<T> runOn(
            ReadView view, Filters filters, Deadline deadline, UnaryOperator<Coverage> amend, Query<T> query)
            throws IOException {
        History history =
                History.of(view.reader(), view.catalog(), view.originals()).with(new SessionLogs(store)::all);
        Scope scope = new Scope(history, filters, this::repositoryAround);
        Coverage coverage = amend.apply(CoverageCalculator.of(view, history, scope, store, redactor));
        boolean conclusive = coverage.complete() && coverage.lookedIn().isEmpty();
        if (conclusive) {
            scope.requireKnownValues();
        }
        AtomicBoolean timedOut = new AtomicBoolean();
        Deadline tracked = () -> {
            boolean passed = deadline.passed();
            if (passed) {
                timedOut.set(true);
            }
            return passed;
        };
        try {
            T value = query.run(new QueryContext(
                    history,
                    scope,
                    new ExcerptFactory(history, redactor),
                    view.originals(),
                    coverage,
                    tracked,
                    settings.home(),
                    new PriceTable(workspaces.configuration().prices()),
                    settings.clock()));
            Coverage finalCoverage = view.originals().damage().isEmpty()
                    ? coverage
                    : amend.apply(CoverageCalculator.of(view, history, scope, store, redactor));
            return new Answer<>(
                    value,
                    timedOut.get()
                            ? finalCoverage.with(new Gap(
                                    redactor.line(store.folder().toString()), Gap.Reason.PENDING, 0, 1, Gap.TIMED_OUT))
                            : finalCoverage);
        } catch (IndexSearcher.TooManyClauses e) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query matches too many different words. Use a longer prefix.",
                    e);
        } catch (PrecedentException e) {
            if (e.kind() != PrecedentException.Kind.NOT_FOUND || conclusive) {
                throw e;
            }
            throw e.map(message -> message + "\n" + whyInconclusive(coverage));
        }
    }

    /** Why something that was not found may exist all the same. */
    private static String whyInconclusive(Coverage coverage) {
        if (coverage.complete()) {
            return "No transcripts were found in " + PathSummary.of(coverage.lookedIn()) + ". See precedent agents.";
        }
        Gap first = coverage.gaps().getFirst();
        return first.isOfTeam()
                ? "The team's cluster was not searched in full: " + first.detail() + "."
                : "Some transcripts have not been read; precedent sync reads them.";
    }
}
