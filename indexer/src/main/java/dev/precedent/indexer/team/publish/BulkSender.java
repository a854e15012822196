package dev.precedent.indexer.team.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch.core.bulk.BulkOperation;
import org.opensearch.client.opensearch.core.bulk.BulkResponseItem;

/** Sends changes in bulk, repeats those that the cluster was too busy for, and marks only what it has accepted. */
final class BulkSender implements Destination {
    private static final int MAX_DOCUMENTS = 1000;

    /** About three times as many bytes are sent. */
    private static final int MAX_CHARACTERS = 1 << 20;

    private record Change(BulkOperation operation, @Nullable SourceKey session, Runnable onAccepted) {}

    private final TeamIndex index;
    private final Marks marks;
    private final List<Change> batch = new ArrayList<>();
    private final Map<SourceKey, Long> ended = new HashMap<>();
    private final Set<SourceKey> withRefusals = new HashSet<>();
    private long characters;
    private long refused;
    private @Nullable String firstRefusal;

    BulkSender(TeamIndex index, Marks marks) {
        this.index = index;
        this.marks = marks;
    }

    @Override
    public void begin(TeamDocument session) {
        marks.put(Marks.Row.of(session, Marks.PENDING));
        add(new Change(indexing(session), session.session(), () -> {}));
    }

    @Override
    public void put(TeamDocument entry, long hash) {
        SourceKey session = entry.sessionKey();
        String id = entry.id();
        marks.putEntry(session, id, Marks.PENDING);
        characters += requireNonNull(entry.entry()).text().length();
        add(new Change(indexing(entry), session, () -> marks.putEntry(session, id, hash)));
    }

    @Override
    public void delete(SourceKey session, String id) {
        marks.putEntry(session, id, Marks.PENDING);
        add(new Change(
                BulkOperation.of(operation -> operation.delete(delete -> delete.id(id))),
                session,
                () -> marks.removeEntry(session, id)));
    }

    @Override
    public void end(SourceKey session, long version) {
        ended.put(session, version);
    }

    /** Sends documents that belong to no session, and throws if one is refused. */
    void sendNow(List<TeamDocument> documents) {
        flush();
        long before = refused;
        documents.forEach(document -> add(new Change(indexing(document), null, () -> {})));
        flush();
        if (refused > before) {
            throw new ClusterException(requireNonNull(firstRefusal));
        }
    }

    private static BulkOperation indexing(TeamDocument document) {
        return BulkOperation.of(
                operation -> operation.index(put -> put.id(document.id()).document(document)));
    }

    private void add(Change change) {
        batch.add(change);
        if (batch.size() >= MAX_DOCUMENTS || characters >= MAX_CHARACTERS) {
            flush();
        }
    }

    void flush() {
        marks.commit();
        Deadline deadline = index.cluster().newDeadline();
        for (int attempt = 0; !batch.isEmpty(); attempt++) {
            int sent = batch.size();
            Optional<ClusterException> busy = sendBatch();
            if (batch.size() < sent) {
                deadline = index.cluster().newDeadline();
            }
            if (busy.isPresent() && !index.cluster().pause(attempt, deadline)) {
                throw busy.get();
            }
        }
        ended.keySet().removeAll(withRefusals);
        ended.forEach(marks::setVersion);
        ended.clear();
        marks.commit();
        characters = 0;
    }

    /** Keeps in the batch what should be sent again, and returns why. */
    private Optional<ClusterException> sendBatch() {
        List<Change> sent = List.copyOf(batch);
        List<BulkResponseItem> outcomes =
                index.bulk(sent.stream().map(Change::operation).toList());
        batch.clear();
        ClusterException busy = null;
        for (int i = 0; i < sent.size(); i++) {
            BulkResponseItem outcome = outcomes.get(i);
            Change change = sent.get(i);
            if (outcome.error() == null) {
                change.onAccepted().run();
            } else if (ClusterException.isTemporary(outcome.status()) || outcome.status() == 500) {
                batch.add(change);
                busy = busy == null ? index.cluster().failure(outcome.status(), outcome.error()) : busy;
            } else {
                refused++;
                firstRefusal = requireNonNullElseGet(
                        firstRefusal,
                        () -> index.cluster()
                                .failure(outcome.status(), outcome.error())
                                .getMessage());
                Optional.ofNullable(change.session()).ifPresent(withRefusals::add);
            }
        }
        marks.commit();
        return Optional.ofNullable(busy);
    }

    /** Describes the documents that were refused for good, if any were. */
    Optional<String> refusals() {
        return Optional.ofNullable(firstRefusal)
                .map(cause -> "the cluster refused %d of the documents, the first with %s".formatted(refused, cause));
    }
}
