package dev.precedent.indexer.team.publish;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamIndex;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.cluster.Where;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Compares an owner's documents in the cluster with the marks, and removes sessions. */
record OwnDocuments(TeamIndex index, Member member, Marks marks) {
    private static final String WITHDRAWN = "withdrawn";
    private static final int SESSIONS_PER_DELETION = 50;

    /** The withdrawals that the cluster held when it was last asked. */
    static Withdrawals withdrawals(Marks marks) {
        return Withdrawals.parse(marks.setting(WITHDRAWN));
    }

    /** Corrects the marks, since the cluster may have lost documents, or hold some from a store that is gone. */
    void compare(Predicate<SourceKey> inStore) {
        index.refresh();
        Map<SourceKey, Marks.Row> absent = new HashMap<>(marks.sessions());
        for (TeamDocument session : all(TeamDocument.Type.SESSION)) {
            Marks.Row row = absent.remove(session.sessionKey());
            if (row == null
                    || (row.version() != Marks.PENDING
                            && row.version()
                                    != requireNonNull(session.details()).version())) {
                marks.put(Marks.Row.of(session, Marks.UNKNOWN));
            }
        }
        for (Marks.Row row : absent.values()) {
            if (!row.machine().equals(member.machine())) {
                marks.remove(row.key());
            } else if (inStore.test(row.ownKey())) {
                marks.setVersion(row.key(), Marks.UNKNOWN);
            } else {
                remove(List.of(row.key()));
            }
        }
        Map<SourceKey, Long> held = index.countBySession(
                own(Where.is(TeamDocument.Type.ENTRY), Where.is(Fields.MACHINE, member.machine())));
        marks.acceptedEntries().forEach((session, accepted) -> {
            if (held.getOrDefault(session, 0L) < accepted) {
                marks.setVersion(session, Marks.UNKNOWN);
            }
        });
        readWithdrawals();
    }

    /** Learns what the owner has withdrawn from other stores. */
    void readWithdrawals() {
        setWithdrawals(Withdrawals.of(
                all(TeamDocument.Type.WITHDRAWAL).stream()
                        .map(TeamDocument::sessionKey)
                        .toList(),
                List.of()));
    }

    private List<TeamDocument> all(TeamDocument.Type type) {
        TeamSearcher searcher = new TeamSearcher(index, member.owner());
        List<TeamDocument> documents = searcher.scan(own(Where.is(type)), Integer.MAX_VALUE, Fields.SESSION);
        searcher.shardFailure().ifPresent(cause -> {
            throw new ClusterException(cause);
        });
        return documents;
    }

    /** Tells the owner's other stores not to publish these sessions. */
    void announce(List<SourceKey> withdrawn) {
        List<SourceKey> added = withdrawn.stream()
                .filter(Predicate.not(withdrawals(marks)::covers))
                .distinct()
                .toList();
        if (added.isEmpty()) {
            return;
        }
        new BulkSender(index, marks)
                .sendNow(added.stream()
                        .map(key -> TeamDocument.withdrawal(member, key))
                        .toList());
        index.refresh();
        setWithdrawals(withdrawals(marks).plus(Withdrawals.of(added, List.of())));
    }

    void revoke(Withdrawals undone) {
        index.delete(own(Where.is(TeamDocument.Type.WITHDRAWAL), Where.among(Fields.SESSION, undone.sessions())));
        setWithdrawals(withdrawals(marks).minus(undone));
    }

    private void setWithdrawals(Withdrawals withdrawals) {
        marks.set(WITHDRAWN, withdrawals.text());
        marks.commit();
    }

    /** Takes keys in the team. A session keeps its mark until the cluster has deleted all of it. */
    void remove(List<SourceKey> sessions) {
        for (int from = 0; from < sessions.size(); from += SESSIONS_PER_DELETION) {
            List<SourceKey> some = sessions.subList(from, Math.min(sessions.size(), from + SESSIONS_PER_DELETION));
            some.forEach(key -> marks.setVersion(key, Marks.UNKNOWN));
            marks.commit();
            index.delete(own(Where.among(Fields.SESSION, some), Where.not(Where.is(TeamDocument.Type.WITHDRAWAL))));
            some.forEach(marks::remove);
            marks.commit();
        }
    }

    private Query own(Query... filters) {
        return Where.filtered(Where.is(Fields.OWNER, member.owner()), List.of(filters));
    }
}
