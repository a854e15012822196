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
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.request.QueryContext;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.IsoFields;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the usage of the selected sessions, by group.
 *
 * @param split divides each group further, if it is not null
 */
record UsageAggregator(
        History history,
        Scope scope,
        ExcerptFactory excerpts,
        PriceTable prices,
        ZoneId zone,
        Deadline deadline,
        UsageReport.@Nullable Grouping split) {
    private static final String UNKNOWN = "(unknown)";
    private static final DateTimeFormatter ISO_MONTH = DateTimeFormatter.ofPattern("uuuu-MM", Locale.ROOT);
    private static final DateTimeFormatter ISO_WEEK = new DateTimeFormatterBuilder()
            .appendValue(IsoFields.WEEK_BASED_YEAR)
            .appendLiteral("-W")
            .appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2)
            .toFormatter(Locale.ROOT);

    /** Identifies a row. A turn in which the model changes has a row for each model. */
    private record RowKey(String name, @Nullable String detail) {}

    UsageAggregator(QueryContext context, UsageReport.@Nullable Grouping split) {
        this(
                context.history(),
                context.scope(),
                context.excerpts(),
                context.prices(),
                context.clock().getZone(),
                context.deadline(),
                split);
    }

    UsageReport report(UsageReport.Grouping by, Home home) throws IOException {
        List<Session> sessions = StepReader.originalsFirst(history, scope.sessions());
        Map<RowKey, UsageReport.Group> groups = new LinkedHashMap<>();
        Set<RowKey> incomplete = new HashSet<>();
        Set<String> unpriced = new TreeSet<>();
        UsageTotal total = UsageTotal.ZERO;
        int counted = 0;
        int partial = 0;
        UsageDeduplicator deduplicator = new UsageDeduplicator(history);
        for (; counted < sessions.size() && !deadline.passed(); counted++) {
            Session session = sessions.get(counted);
            List<Usage> used = deduplicator.of(session, scope.filters());
            if (used.isEmpty() && deduplicator.lacksUsage(session)) {
                partial++;
                incomplete.addAll(rowsOf(by, session));
            } else if (used.stream().anyMatch(usage -> usage.basis() == Usage.Basis.PARTIAL)) {
                partial++;
            }
            for (Usage usage : used) {
                Cost cost = Cost.of(usage, prices);
                if (cost.estimated() == null && usage.tokens().total() > 0) {
                    unpriced.add(unpricedName(usage));
                }
                total = total.plus(usage, cost);
                RowKey key = rowOf(by, session, usage);
                UsageReport.Group group = groups.computeIfAbsent(key, absent -> emptyGroup(by, key, session, usage));
                groups.put(key, group.withSum(group.sum().plus(usage, cost)));
            }
        }
        boolean timedOut = counted < sessions.size();
        groups.replaceAll((key, group) ->
                timedOut || incomplete.contains(key) ? group.withSum(group.sum().plusUnknownCost()) : group);
        return new UsageReport(
                by,
                timedOut || partial > 0 ? total.plusUnknownCost() : total,
                counted,
                partial,
                unpriced.stream().map(excerpts.redactor()::line).toList(),
                prices.date().toString(),
                groups.values().stream().sorted(order(by)).toList(),
                lifetime(home),
                timedOut);
    }

    private UsageReport.Group emptyGroup(UsageReport.Grouping by, RowKey key, Session session, Usage first) {
        return new UsageReport.Group(
                excerpts.redactor().line(key.name()),
                by == UsageReport.Grouping.SESSION
                        ? excerpts.summary(session).title()
                        : excerpts.redactor().optionalLine(key.detail()),
                first.time(),
                UsageTotal.ZERO);
    }

    /** Names the service tier too, if the model has a price for others. */
    private String unpricedName(Usage usage) {
        String model = requireNonNullElse(usage.model(), UNKNOWN);
        return prices.hasModelOf(usage) ? model + " (" + usage.billing().tier().label() + ")" : model;
    }

    private RowKey rowOf(UsageReport.Grouping by, Session session, Usage usage) {
        return by == UsageReport.Grouping.TURN
                ? new RowKey(new Ref(usage.ref().source(), Math.max(1, usage.turn())).record(), usage.model())
                : key(by, session, usage.model(), usage.time() == null ? session.started() : usage.time());
    }

    /** The rows in which a session would count, had it recorded its usage. */
    private List<RowKey> rowsOf(UsageReport.Grouping by, Session session) {
        return (session.models().isEmpty() ? List.of(UNKNOWN) : session.models())
                .stream()
                        .flatMap(model -> Stream.of(session.started(), session.ended())
                                .map(time -> key(by, session, model, time)))
                        .toList();
    }

    private RowKey key(UsageReport.Grouping by, Session session, @Nullable String model, @Nullable Instant time) {
        return new RowKey(name(by, session, model, time), split == null ? null : name(split, session, model, time));
    }

    private String name(UsageReport.Grouping by, Session session, @Nullable String model, @Nullable Instant time) {
        return switch (by) {
            case AGENT -> session.agent();
            case MODEL -> requireNonNullElse(model, UNKNOWN);
            case PROJECT ->
                requireNonNullElse(session.repository() == null ? session.project() : session.repository(), UNKNOWN);
            case REPOSITORY ->
                Optional.ofNullable(history.sessions().projects().of(session))
                        .map(Project::repository)
                        .orElse(UNKNOWN);
            case DAY -> period(time, DateTimeFormatter.ISO_LOCAL_DATE);
            case WEEK -> period(time, ISO_WEEK);
            case MONTH -> period(time, ISO_MONTH);
            case SESSION, TURN -> session.key().toString();
        };
    }

    private String period(@Nullable Instant time, DateTimeFormatter format) {
        return time == null ? UNKNOWN : format.format(time.atZone(zone));
    }

    private static Comparator<UsageReport.Group> order(UsageReport.Grouping by) {
        return switch (by) {
            case DAY, WEEK, MONTH -> comparing(UsageReport.Group::name);
            case TURN -> comparing(group -> requireNonNullElse(group.started(), Instant.MIN));
            case AGENT, MODEL, PROJECT, REPOSITORY, SESSION ->
                comparingLong(group -> -group.sum().tokens().total());
        };
    }

    /** The lifetime totals that agents keep. They can only be filtered by agent, so any other filter omits them. */
    private Map<String, Map<String, Tokens>> lifetime(Home home) {
        Map<String, Map<String, Tokens>> lifetime = new TreeMap<>();
        if (!Set.of("--agent").containsAll(scope.clauses().keySet())) {
            return lifetime;
        }
        List<String> agents = scope.filters().agents();
        for (Adapter adapter : Agents.ADAPTERS) {
            if (agents.isEmpty() || agents.contains(adapter.agent())) {
                adapter.lifetimeTokens(home)
                        .forEach((model, tokens) -> lifetime.computeIfAbsent(adapter.agent(), agent -> new TreeMap<>())
                                .put(excerpts.redactor().line(model), tokens));
            }
        }
        return lifetime;
    }
}
