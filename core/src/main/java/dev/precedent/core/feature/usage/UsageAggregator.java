package dev.precedent.core.feature.usage;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up the usage of the selected sessions, by group. */
public record UsageAggregator(History history, Scope scope, ExcerptFactory excerpts, ZoneId zone, Deadline deadline) {
    private static final String UNKNOWN = "(unknown)";

    public UsageReport report(UsageReport.Grouping by, Home home) throws IOException {
        List<Session> sessions = StepReader.originalsFirst(history, scope.sessions());
        Map<String, UsageReport.Group> groups = new LinkedHashMap<>();
        UsageTotal total = UsageTotal.ZERO;
        int counted = 0;
        int partial = 0;
        UsageDeduplicator deduplicator = new UsageDeduplicator(history);
        for (; counted < sessions.size() && !deadline.passed(); counted++) {
            Session session = sessions.get(counted);
            List<Usage> used = deduplicator.of(session, scope.filters());
            partial += (used.isEmpty()
                            ? deduplicator.lacksUsage(session)
                            : used.stream().anyMatch(usage -> usage.basis() == Usage.Basis.PARTIAL))
                    ? 1
                    : 0;
            for (Usage usage : used) {
                total = total.plus(usage);
                String name = name(by, session, usage);
                // A turn in which the model changes has a row for each.
                String model = by == UsageReport.Grouping.TURN ? usage.model() : null;
                groups.compute(
                        name + "\n" + model,
                        (key, known) -> known == null
                                ? new UsageReport.Group(
                                        excerpts.redactor().line(name),
                                        by == UsageReport.Grouping.SESSION
                                                ? excerpts.summary(session).title()
                                                : excerpts.redactor().optionalLine(model),
                                        usage.time(),
                                        UsageTotal.ZERO.plus(usage))
                                : new UsageReport.Group(
                                        known.name(),
                                        known.detail(),
                                        known.started(),
                                        known.sum().plus(usage)));
            }
        }
        return new UsageReport(
                by,
                total,
                counted,
                partial,
                groups.values().stream().sorted(order(by)).toList(),
                lifetime(home),
                counted < sessions.size());
    }

    private String name(UsageReport.Grouping by, Session session, Usage usage) {
        Instant time = usage.time() == null ? session.started() : usage.time();
        return switch (by) {
            case AGENT -> session.agent();
            case MODEL -> requireNonNullElse(usage.model(), UNKNOWN);
            case PROJECT ->
                requireNonNullElse(session.repository() == null ? session.project() : session.repository(), UNKNOWN);
            case DAY -> time == null ? UNKNOWN : LocalDate.ofInstant(time, zone).toString();
            case SESSION -> session.key().toString();
            case TURN -> new Ref(usage.ref().source(), Math.max(1, usage.turn())).record();
        };
    }

    private static Comparator<UsageReport.Group> order(UsageReport.Grouping by) {
        return switch (by) {
            case DAY -> comparing(UsageReport.Group::name);
            case TURN -> comparing(group -> requireNonNullElse(group.started(), Instant.MIN));
            case AGENT, MODEL, PROJECT, SESSION ->
                comparingLong(group -> -group.sum().tokens().total());
        };
    }

    /** The lifetime totals that agents keep. They can only be filtered by agent, so any other filter omits them. */
    private Map<String, Map<String, Tokens>> lifetime(Home home) {
        Map<String, Map<String, Tokens>> lifetime = new TreeMap<>();
        List<String> agents = scope.filters().agents();
        for (Adapter adapter :
                Set.of("--agent").containsAll(scope.clauses().keySet()) ? Agents.ALL : List.<Adapter>of()) {
            if (agents.isEmpty() || agents.contains(adapter.agent())) {
                adapter.lifetimeTokens(home)
                        .forEach((model, tokens) -> lifetime.computeIfAbsent(adapter.agent(), agent -> new TreeMap<>())
                                .put(excerpts.redactor().line(model), tokens));
            }
        }
        return lifetime;
    }
}
