package dev.precedent.core.feature.grep;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.LinesInContext;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Parallel;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matching entries of each source, in parallel batches that run ahead of the caller. The caller asks for the
 * sources in order, and may stop at any of them.
 */
final class ParallelMatcher {
    private static final int MAX_BATCH_SIZE = 128;

    /**
     * An entry that matches.
     *
     * @param matches the number of matching lines in plain text, where each line is a record; otherwise 1
     */
    record Found(EntryRow row, @Nullable Instant time, int matches) {}

    private final History history;
    private final OriginalRecords originals;
    private final LinePattern pattern;
    private final Predicate<EntryRow> selected;
    private final Deadline deadline;
    private final boolean raw;

    /** The rows that pass the prefilter; null for all. */
    private final @Nullable Map<SourceKey, List<EntryRow>> candidates;

    private final Deque<Checkpoint> queue = new ArrayDeque<>();
    private final Map<SourceKey, Optional<List<Found>>> finished = new HashMap<>();
    private int batchSize = 2;

    ParallelMatcher(
            History history,
            OriginalRecords originals,
            LinePattern pattern,
            Predicate<EntryRow> selected,
            boolean raw,
            Deadline deadline)
            throws IOException {
        this.history = history;
        this.originals = originals;
        this.pattern = pattern;
        this.selected = selected;
        this.raw = raw;
        this.deadline = deadline;
        BitSet documents = raw ? null : IndexPrefilter.candidates(history, pattern.literals(), deadline);
        candidates = documents == null
                ? null
                : EntryRow.of(history.reader(), documents.stream().toArray()).stream()
                        .sorted(comparingLong(EntryRow::sortKey))
                        .collect(groupingBy(EntryRow::source));
    }

    boolean mayMatch(Session session) {
        return session.sources().stream().anyMatch(this::mayMatch);
    }

    private boolean mayMatch(Checkpoint source) {
        return candidates == null || candidates.containsKey(source.key());
    }

    /** Queues the sources that the caller will ask for, in that order. */
    void enqueue(List<Checkpoint> sources) {
        sources.stream().filter(this::mayMatch).forEach(queue::add);
    }

    /** Empty if nothing in the source matches. In raw mode it only tests for a match, and the list has no items. */
    Optional<List<Found>> matchesIn(Checkpoint source) throws IOException {
        while (mayMatch(source) && !finished.containsKey(source.key())) {
            List<Checkpoint> next = new ArrayList<>();
            while (next.size() < batchSize && !queue.isEmpty()) {
                next.add(queue.remove());
            }
            batchSize = Math.min(MAX_BATCH_SIZE, batchSize * 2);
            Iterator<Optional<List<Found>>> results = Parallel.map(next, raw ? this::matchRecords : this::matchEntries)
                    .iterator();
            next.forEach(done -> finished.put(done.key(), results.next()));
        }
        return requireNonNullElse(finished.remove(source.key()), Optional.empty());
    }

    private Optional<List<Found>> matchEntries(Checkpoint source) throws IOException {
        EntryReader entries = history.entries().forAnotherThread();
        int limit = source.isPlainText() ? Integer.MAX_VALUE : 1;
        List<Found> found = new ArrayList<>();
        for (EntryRow row :
                candidates == null ? entries.rowsOf(source.key()) : requireNonNull(candidates.get(source.key()))) {
            if (!row.superseded() && selected.test(row) && !deadline.passed()) {
                Entry entry = entries.load(row);
                int matches = pattern.lines(entry.text(), limit).size();
                if (matches > 0) {
                    found.add(new Found(row, entry.metadata().time(), matches));
                }
            }
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(found);
    }

    private Optional<List<Found>> matchRecords(Checkpoint source) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        originals.forEachLine(source, (number, bytes, start, length) -> {
            found.set(
                    !pattern.lines(LinesInContext.text(bytes, start, length), 1).isEmpty());
            return !found.get() && !deadline.passed();
        });
        return found.get() ? Optional.of(List.of()) : Optional.empty();
    }
}
