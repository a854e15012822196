package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.index.TermCounts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.team.cluster.TeamDocument;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The documents that one query has fetched. */
final class Fetched {
    private final Map<SourceKey, TeamDocument> sessions = new TreeMap<>();
    private final Map<String, TeamDocument> entries = new TreeMap<>();
    private final Set<SourceKey> namedByKeyInTeam = new HashSet<>();
    private final Set<SourceKey> namedByOwnKey = new HashSet<>();
    private final List<String> gaps = new ArrayList<>();
    private boolean hasAllMatches = true;
    private TermCounts counts = TermCounts.NONE;

    /** Returns the entries that are new. */
    List<TeamDocument> add(List<TeamDocument> documents) {
        List<TeamDocument> added = new ArrayList<>();
        for (TeamDocument document : documents) {
            if (document.type() == TeamDocument.Type.SESSION) {
                sessions.putIfAbsent(document.sessionKey(), document);
            } else if (document.type() == TeamDocument.Type.ENTRY
                    && entries.putIfAbsent(document.id(), document) == null) {
                added.add(document);
            }
        }
        return added;
    }

    Collection<TeamDocument> sessions() {
        return sessions.values();
    }

    Collection<TeamDocument> entries() {
        return entries.values();
    }

    /** The sessions that the documents refer to, and that have not been fetched. */
    List<SourceKey> missingSessions() {
        return Stream.concat(sessions.values().stream(), entries.values().stream())
                .flatMap(document -> Stream.concat(
                        Stream.of(document.sessionKey()),
                        requireNonNullElse(document.lineage(), List.<SourceKey>of()).stream()))
                .filter(key -> !sessions.containsKey(key))
                .distinct()
                .toList();
    }

    /** The sessions that are shown even if the store has them too. */
    Set<SourceKey> namedByKeyInTeam() {
        return namedByKeyInTeam;
    }

    /** The sessions that are shown with the keys that their owner sees, since one of those was asked for. */
    Set<SourceKey> namedByOwnKey() {
        return namedByOwnKey;
    }

    List<String> gaps() {
        return gaps;
    }

    boolean hasAllMatches() {
        return hasAllMatches;
    }

    /** Of all of the team's entries. */
    TermCounts counts() {
        return counts;
    }

    void setCounts(TermCounts all) {
        counts = all;
    }

    void noteMissingMatches() {
        hasAllMatches = false;
    }
}
