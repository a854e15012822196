package dev.precedent.indexer;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.PathSummary;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.coverage.CoverageCalculator;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.ingest.sync.CatchUp;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.search.IndexSearcher;

/** Syncs, runs a query on the result, and adds the coverage to its answer. */
record QueryRunner(WorkspaceRunner workspaces, Settings settings, Store store, Redactor redactor) {
    interface Query<T> {
        T run(QueryContext context) throws IOException;
    }

    <T> Answer<T> run(Filters filters, Settings.Freshness freshness, Query<T> query) {
        return workspaces.withIndexRepair((workspace, indexDamaged) -> {
            Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
            try (ReadView view = freshness.isAsStored()
                    ? ReadView.stored(workspace, freshness.scansAllFiles(), indexDamaged)
                    : CatchUp.run(
                            workspace,
                            settings.timeout(),
                            settings.cancelled(),
                            freshness == Settings.Freshness.THOROUGH,
                            indexDamaged)) {
                // The query gets at least half the timeout, however long the sync took.
                Deadline minimum = Deadline.after(settings.timeout().dividedBy(2));
                Deadline later = () -> deadline.passed() && minimum.passed();
                return runOn(view, filters, later.or(settings.cancelled()), query);
            }
        });
    }

    <T> Answer<T> runOn(ReadView view, Filters filters, Deadline deadline, Query<T> query) throws IOException {
        History history =
                History.of(view.reader(), view.catalog(), view.originals()).with(new SessionLogs(store)::all);
        Scope scope = new Scope(history, filters, path -> Repositories.around(settings.workingFolder(), path));
        Coverage coverage = CoverageCalculator.of(view, history, scope, store, redactor);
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
                    : CoverageCalculator.of(view, history, scope, store, redactor);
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
            String reason = coverage.complete()
                    ? "No transcripts were found in " + PathSummary.of(coverage.lookedIn()) + ". See precedent agents."
                    : "Some transcripts have not been read; precedent sync reads them.";
            throw e.map(message -> message + "\n" + reason);
        }
    }
}
