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
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.coverage.CoverageCalculator;
import dev.precedent.indexer.ingest.discover.Repositories;
import dev.precedent.indexer.ingest.sync.CatchUp;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.search.IndexSearcher;

/** Catches up with the disk, runs a query on the result, and adds the coverage to its answer. */
record QueryRunner(WorkspaceRunner workspaces, Settings settings, Store store, Redactor redactor) {
    interface QueryLogic<T> {
        T run(QueryContext context) throws IOException;
    }

    <T> Answer<T> ask(Filters filters, Settings.Freshness freshness, QueryLogic<T> logic) {
        return workspaces.withIndexRepair((workspace, indexDamaged) -> {
            Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
            try (ReadView current = freshness.isAsStored()
                    ? ReadView.stored(workspace, freshness.isThorough(), indexDamaged)
                    : CatchUp.run(
                            workspace,
                            settings.timeout(),
                            settings.cancelled(),
                            freshness == Settings.Freshness.PATIENT,
                            indexDamaged)) {
                // However long catching up took, what is already indexed gets its half of the time.
                Deadline share = Deadline.after(settings.timeout().dividedBy(2));
                Deadline both = () -> deadline.passed() && share.passed();
                return answer(current, filters, both.or(settings.cancelled()), logic);
            }
        });
    }

    <T> Answer<T> answer(ReadView current, Filters filters, Deadline deadline, QueryLogic<T> logic) throws IOException {
        History history = History.of(current.reader(), current.catalog(), current.originals());
        Scope scope = new Scope(history, filters, () -> Repositories.checkoutsAround(settings.workingFolder()));
        Coverage coverage = CoverageCalculator.of(current, history, scope, store, redactor);
        if (coverage.complete() && coverage.lookedIn().isEmpty()) {
            scope.requireKnownValues();
        }
        AtomicBoolean timedOut = new AtomicBoolean();
        Deadline watched = () -> {
            boolean passed = deadline.passed();
            if (passed) {
                timedOut.set(true);
            }
            return passed;
        };
        try {
            T value = logic.run(new QueryContext(
                    history,
                    scope,
                    new ExcerptFactory(history, redactor),
                    current.originals(),
                    coverage,
                    watched,
                    settings.home(),
                    settings.clock()));
            Coverage reached = current.originals().damage().isEmpty()
                    ? coverage
                    : CoverageCalculator.of(current, history, scope, store, redactor);
            return new Answer<>(
                    value,
                    timedOut.get()
                            ? reached.with(new Gap(
                                    redactor.line(store.folder().toString()), Gap.Reason.PENDING, 0, 1, Gap.TIMED_OUT))
                            : reached);
        } catch (IndexSearcher.TooManyClauses e) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query matches too many different words. Use a longer prefix.",
                    e);
        } catch (PrecedentException e) {
            if (e.kind() != PrecedentException.Kind.NOT_FOUND
                    || (coverage.complete() && coverage.lookedIn().isEmpty())) {
                throw e;
            }
            String reason = coverage.complete()
                    ? "No transcripts were found in " + String.join(", ", coverage.lookedIn()) + "."
                    : "Some transcripts have not been read; precedent sync reads them.";
            throw e.map(message -> message + "\n" + reason);
        }
    }
}
