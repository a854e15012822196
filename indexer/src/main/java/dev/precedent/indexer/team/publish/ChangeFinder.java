package dev.precedent.indexer.team.publish;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.indexer.team.cluster.Member;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Passes on what differs between sessions and their marks, and counts it. */
final class ChangeFinder {
    private static final int MAX_PLACES = 1000;

    /** A place lies this far before its mask, so that reading from there shows what was masked. */
    private static final int LEAD = 80;

    private final History history;
    private final Masking masking;
    private final Member member;
    private final Marks marks;
    private final ExcerptFactory excerpts;

    final List<PublishReport.Item> sessions = new ArrayList<>();
    final Map<Role, Long> roles = new EnumMap<>(Role.class);
    final Map<String, Long> masked = new TreeMap<>();
    final List<PublishReport.Masked> maskedAt = new ArrayList<>();

    ChangeFinder(History history, Masking masking, Member member, Marks marks) {
        this.history = history;
        this.masking = masking;
        this.member = member;
        this.marks = marks;
        excerpts = new ExcerptFactory(history, masking.redactor());
    }

    /** The sessions that the cluster is not known to hold as they are now. */
    List<Session> changed(List<Session> shared) {
        Map<SourceKey, Marks.Row> rows = marks.sessions();
        return shared.stream()
                .filter(session -> {
                    Marks.Row row = rows.get(member.keyInTeam(session.key()));
                    return row == null
                            || row.version() != new SessionDocuments(history, masking, member, session).version();
                })
                .toList();
    }

    void send(Session session, Destination destination) throws IOException {
        SessionDocuments documents = new SessionDocuments(history, masking, member, session);
        Map<String, Long> known = marks.entries(documents.key());
        List<SessionDocuments.Item> items = documents.items();
        destination.begin(documents.session(items));
        long entries = 0;
        for (SessionDocuments.Item item : items) {
            if (!Long.valueOf(item.hash()).equals(known.remove(item.id()))) {
                destination.put(documents.entry(item, this::count), item.hash());
                roles.merge(item.row().role(), 1L, Long::sum);
                entries++;
            }
        }
        known.keySet().forEach(id -> destination.delete(documents.key(), id));
        destination.end(documents.key(), documents.version());
        sessions.add(new PublishReport.Item(excerpts.summary(session), entries));
    }

    private void count(Entry entry, Mask mask) {
        masked.merge(mask.kind(), 1L, Long::sum);
        if (maskedAt.size() < MAX_PLACES) {
            maskedAt.add(new PublishReport.Masked(
                    excerpts.locate(entry, Math.max(0, mask.start() - LEAD)), mask.kind()));
        }
    }
}
