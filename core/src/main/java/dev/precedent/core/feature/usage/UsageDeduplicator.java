package dev.precedent.core.feature.usage;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Assigns each response to one session, although forks copy it. This ignores filters, so totals add up. */
public record UsageDeduplicator(History history) {
    /** The session's own responses, in the order in which they were written. */
    public List<Usage> of(Session session) throws IOException {
        Map<Long, Usage> own = new LinkedHashMap<>();
        for (Checkpoint source : session.sources()) {
            for (Usage usage : history.entries().usageOf(source.key())) {
                if (own.containsKey(usage.key()) || !isCopy(usage, session)) {
                    own.put(usage.key(), usage);
                }
            }
        }
        own.values()
                .removeIf(usage -> usage.tokens().equals(Tokens.NONE)
                        && usage.cost() == null
                        && usage.basis() != Usage.Basis.PARTIAL);
        return withoutSubagents(List.copyOf(own.values()), session);
    }

    /** Drops the usage that tools report for subagents, as far as the subagents' own sessions account for it. */
    private List<Usage> withoutSubagents(List<Usage> all, Session session) throws IOException {
        if (all.stream().noneMatch(usage -> usage.basis() == Usage.Basis.DELEGATED)) {
            return all;
        }
        long counted = 0;
        for (Session child : history.sessions().all()) {
            if (session.equals(history.sessions().parent(child))
                    && !history.sessions().ancestors(session).contains(child)) {
                long total = of(child).stream()
                        .mapToLong(usage -> usage.tokens().total())
                        .sum();
                boolean reported = all.stream()
                        .anyMatch(usage -> usage.basis() == Usage.Basis.DELEGATED
                                && usage.tokens().total() == total);
                counted += child.kind() == SessionKind.SUBAGENT || reported ? total : 0;
            }
        }
        List<Usage> rest = new ArrayList<>();
        for (Usage usage : all) {
            if (usage.basis() == Usage.Basis.DELEGATED && usage.tokens().total() <= counted) {
                counted -= usage.tokens().total();
            } else {
                rest.add(usage);
            }
        }
        return rest;
    }

    /** Whether the session has replies, but no record of their tokens. */
    public boolean lacksUsage(Session session) throws IOException {
        for (Checkpoint source : session.sources()) {
            if (!history.entries().usageOf(source.key()).isEmpty()) {
                return false;
            }
        }
        return session.counts().replies() > 0;
    }

    /** The session's own responses that pass the time and model filters. */
    public List<Usage> of(Session session, Filters filters) throws IOException {
        return of(session).stream()
                .filter(usage -> passes(usage, session, filters))
                .toList();
    }

    private static boolean passes(Usage usage, Session session, Filters filters) {
        Instant time = usage.time() == null ? session.started() : usage.time();
        String model = requireNonNullElse(usage.model(), "");
        return (filters.since() == null || (time != null && !time.isBefore(filters.since())))
                && (filters.until() == null || (time != null && time.isBefore(filters.until())))
                && (filters.models().isEmpty()
                        || filters.models().stream().anyMatch(part -> Filters.selectsModel(part, model)));
    }

    /** A response belongs to a session whose context it filled, rather than to a parent that repeats it as progress. */
    private boolean isCopy(Usage usage, Session session) throws IOException {
        for (SourceKey source : history.entries().sourcesWithKey(usage.key(), Integer.MAX_VALUE)) {
            Session other = history.catalog().checkpoint(source) == null
                    ? session
                    : history.sessions().of(source);
            Usage theirs = other.equals(session) ? null : history.entries().usage(source, usage.key());
            if (theirs != null) {
                int order = Boolean.compare(theirs.context() == 0, usage.context() == 0);
                order = order != 0 ? order : history.sessions().compareOriginality(other, session);
                if (order < 0 || (order == 0 && other.key().compareTo(session.key()) < 0)) {
                    return true;
                }
            }
        }
        return false;
    }
}
