package dev.precedent.indexer;

import dev.precedent.core.evidence.Answer;
import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Originals;
import dev.precedent.core.history.Scope;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.redact.Gate;
import dev.precedent.indexer.coverage.Coverages;
import dev.precedent.indexer.discover.Repositories;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.sync.CatchUp;
import dev.precedent.indexer.sync.Current;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.search.IndexSearcher;

/** Puts a question to history as it is now, and states what the answer rests on. */
record Inquiries(Operations operations, Settings settings, Store store, Gate gate) {
    record Inquiry(
            History history,
            Scope scope,
            Excerpts excerpts,
            Originals originals,
            Coverage coverage,
            Deadline deadline) {}

    interface Question<T> {
        T put(Inquiry inquiry) throws IOException;
    }

    <T> Answer<T> ask(Filters filters, Settings.Freshness freshness, Question<T> question) {
        return operations.healing((workspace, distrustIndex) -> {
            Deadline deadline = Deadline.after(settings.timeout()).or(settings.cancelled());
            try (Current current = freshness.isAsStored()
                    ? Current.stored(workspace, freshness.isThorough(), distrustIndex)
                    : CatchUp.run(
                            workspace,
                            settings.timeout(),
                            settings.cancelled(),
                            freshness == Settings.Freshness.PATIENT,
                            distrustIndex)) {
                // However long catching up took, what is already indexed gets its half of the time.
                Deadline share = Deadline.after(settings.timeout().dividedBy(2));
                Deadline both = () -> deadline.passed() && share.passed();
                return answer(current, filters, both.or(settings.cancelled()), question);
            }
        });
    }

    <T> Answer<T> answer(Current current, Filters filters, Deadline deadline, Question<T> question) throws IOException {
        History history = History.of(current.reader(), current.catalog(), current.originals());
        Scope scope = new Scope(history, filters, () -> Repositories.checkoutsAround(settings.workingFolder()));
        Coverage coverage = Coverages.of(current, history, scope, store, gate);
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
            T value = question.put(
                    new Inquiry(history, scope, new Excerpts(history, gate), current.originals(), coverage, watched));
            Coverage reached = current.originals().damage().isEmpty()
                    ? coverage
                    : Coverages.of(current, history, scope, store, gate);
            return new Answer<>(
                    value,
                    timedOut.get()
                            ? reached.with(new Gap(
                                    gate.line(store.folder().toString()), Gap.Reason.PENDING, 0, 1, Gap.TIMED_OUT))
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
            throw new PrecedentException(e.kind(), e.getMessage() + "\n" + reason, e);
        }
    }
}
