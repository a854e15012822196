package dev.precedent.core.feature.usage;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and cost, in total and by group.
 *
 * @param partialSessions how many of the sessions have only some of their tokens recorded, or none
 * @param unpricedModels the models that the estimate leaves out
 * @param pricesAsOf the date of the shipped price table
 * @param groups periods and turns in order of time, and the others largest first
 * @param lifetimeTotals the agents' own totals, by agent and model; they overlap with the groups, and are not part of
 *     {@code total}
 */
public record UsageReport(
        Grouping by,
        UsageTotal total,
        int sessions,
        int partialSessions,
        List<String> unpricedModels,
        String pricesAsOf,
        List<Group> groups,
        @JsonIgnore Map<String, Map<String, Tokens>> lifetimeTotals,
        boolean timedOut)
        implements Result {

    public UsageReport {
        if (sessions != 1) {
            total = total.withoutWindow();
            groups = by.hasOneContextWindow()
                    ? groups
                    : groups.stream()
                            .map(group -> group.withSum(group.sum().withoutWindow()))
                            .toList();
        }
    }

    public enum Grouping implements Labelled {
        AGENT,
        MODEL,
        PROJECT,
        REPOSITORY,
        DAY,
        WEEK,
        MONTH,
        SESSION,
        TURN;

        /** Whether each group has a single context window, so that its final size and limit are meaningful. */
        public boolean hasOneContextWindow() {
            return this == SESSION || this == TURN;
        }
    }

    /**
     * One row.
     *
     * @param name for a session its key, and for a turn the ref of its prompt
     * @param detail for a session its title, and for a turn its model
     * @param started the time of its first response
     */
    public record Group(
            @JsonProperty("key") String name,
            @Nullable String detail,
            @JsonProperty("time") @Nullable Instant started,
            @JsonUnwrapped UsageTotal sum) {
        Group withSum(UsageTotal other) {
            return new Group(name, detail, started, other);
        }
    }

    record ModelTokens(String key, @JsonUnwrapped Tokens tokens) {}

    /** A total that misses sessions is wrong, so a timeout counts as no result. */
    @Override
    public boolean found() {
        return sessions > 0 && !timedOut;
    }

    @JsonProperty
    Map<String, List<ModelTokens>> lifetime() {
        Map<String, List<ModelTokens>> byAgent = new TreeMap<>();
        lifetimeTotals.forEach((agent, models) -> byAgent.put(
                agent,
                models.entrySet().stream()
                        .map(model -> new ModelTokens(model.getKey(), model.getValue()))
                        .toList()));
        return byAgent;
    }
}
