package dev.precedent.core.index;

import java.util.List;

/**
 * The team's sessions that were fetched for one query.
 *
 * @param self the owner of the store's own sessions
 * @param hasAllMatches false if the cluster holds matches that were not fetched
 */
public record TeamSessions(String self, List<Session> sessions, boolean hasAllMatches, TermCounts unfetched) {}
