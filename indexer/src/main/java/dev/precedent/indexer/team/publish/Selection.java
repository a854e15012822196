package dev.precedent.indexer.team.publish;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.ingest.sync.ExclusionPolicy;
import dev.precedent.indexer.store.Withdrawals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which sessions belong in the cluster. */
final class Selection {
    private final Sessions sessions;
    private final List<NamedProject> shares;
    private final ExclusionPolicy exclusions;
    private final Withdrawals withdrawals;
    private final Set<SourceKey> forgotten;
    private final List<NamedProject> withdrawnProjects;
    private final Map<String, Boolean> excludedFolders = new HashMap<>();

    Selection(Sessions sessions, List<String> shares, ExclusionPolicy exclusions, Withdrawals withdrawals) {
        this.sessions = sessions;
        this.shares =
                shares.stream().map(share -> NamedProject.of(share, sessions)).toList();
        this.exclusions = exclusions;
        this.withdrawals = withdrawals;
        forgotten = exclusions.tombstones().keys();
        withdrawnProjects = withdrawals.projects().stream()
                .map(project -> NamedProject.of(project, sessions))
                .toList();
    }

    List<NamedProject> shares() {
        return shares;
    }

    /** The sessions to publish for these values of {@code team.share}, newest first. */
    List<Session> shared(Collection<String> values) {
        List<NamedProject> chosen = shares.stream()
                .filter(share -> values.contains(share.value()) && !share.isAmbiguous())
                .toList();
        return sessions.all().stream()
                .filter(session -> session.counts().entries() > 0
                        && isIn(chosen, session)
                        && !isWithdrawn(session)
                        && !isExcluded(session))
                .sorted(Session.NEWEST_FIRST)
                .toList();
    }

    /** A subagent's prompt may quote its parent, so it is shared only if its parent is. */
    private boolean isIn(List<NamedProject> projects, Session session) {
        return withParentsIfSubagent(session)
                .allMatch(one ->
                        projects.stream().anyMatch(project -> project.sessions().contains(one)));
    }

    /** The session and its ancestors, up to the first that is no subagent. */
    private Stream<Session> withParentsIfSubagent(Session session) {
        List<Session> chain = new ArrayList<>(List.of(session));
        for (Session ancestor : sessions.ancestors(session)) {
            if (chain.getLast().kind() != SessionKind.SUBAGENT) {
                break;
            }
            chain.add(ancestor);
        }
        return chain.stream();
    }

    boolean isWithdrawn(Session session) {
        return withParentsIfSubagent(session)
                .anyMatch(one -> withdrawnProjects.stream()
                                .anyMatch(project -> project.sessions().contains(one))
                        || one.sources().stream()
                                .anyMatch(source -> withdrawals.covers(source.key())
                                        || exclusions.tombstones().covers(source)));
    }

    private boolean isExcluded(Session session) {
        return withParentsIfSubagent(session)
                .flatMap(one -> one.sources().stream())
                .map(Checkpoint::project)
                .filter(Objects::nonNull)
                .anyMatch(this::isExcluded);
    }

    private boolean isExcluded(String folder) {
        return exclusions.excludesAny() && excludedFolders.computeIfAbsent(folder, exclusions::excludes);
    }

    /** Whether a published session was withdrawn or forgotten, and so must not come back from any store. */
    boolean isWithdrawn(Marks.Row row) {
        return withdrawals.covers(row.ownKey())
                || forgotten.contains(row.ownKey())
                || exclusions.tombstones().coversSession(row.agent(), row.id(), row.subagent())
                || (sessions.has(row.ownKey())
                        ? isWithdrawn(sessions.of(row.ownKey()))
                        : withdrawnProjects.stream().anyMatch(project -> project.names(row.repository())));
    }

    /** Whether a session that this machine has published is excluded, or has another key now. */
    boolean isExcludedOrRenamed(Marks.Row row) {
        if (!sessions.has(row.ownKey())) {
            return isExcluded(row.folder());
        }
        Session session = sessions.of(row.ownKey());
        return !session.key().equals(row.ownKey()) || isExcluded(session);
    }

    /** False for a session that the store lacks, since the cluster may have its last copy. */
    boolean isNoLongerShared(Marks.Row row) {
        return sessions.has(row.ownKey()) && !isIn(shares, sessions.of(row.ownKey()));
    }
}
