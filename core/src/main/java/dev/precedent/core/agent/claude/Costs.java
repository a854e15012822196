package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the tokens, costs and usage totals that Claude Code records. */
final class Costs {
    private static final String DOLLARS = "dollars";
    private static final String FORKED = "forked";

    private Costs() {}

    /** An advisor is a second model, called on the server. The reply's own usage excludes its tokens. */
    static void advisorUsage(String response, Json usage, EventCollector events) {
        List<Json> steps = usage.get("iterations").items();
        for (int step = 0; step < steps.size(); step++) {
            if (steps.get(step).get("type").is("advisor_message")) {
                sideRequest(response + " " + step, steps.get(step).text("model"), steps.get(step), events);
            }
        }
    }

    /** A reply that another session requested shows that this session is a fork. */
    static void noteFork(Json record, AdapterState state) {
        String requester = record.text("requestSessionId");
        if (!requester.isEmpty()
                && !requester.equals(record.text("sessionId"))
                && !record.get("forkedFrom").exists()) {
            state.set(FORKED, "yes");
        }
    }

    /**
     * Emits the increase in each model's running cost. A fork's first total includes an unknown amount from its parent,
     * so it is skipped: a cost may be too low, but is never counted twice.
     */
    static void runningTotal(Json record, AdapterState state, EventCollector events) {
        boolean inherited = !state.get(FORKED).isEmpty() && state.keys(DOLLARS).isEmpty();
        record.get("modelUsage").fields().forEach((model, usage) -> {
            String run = record.text("startTime") + " " + model;
            String before = state.get(DOLLARS, run);
            double growth = usage.get("costUSD").decimal() - (before.isEmpty() ? 0 : Double.parseDouble(before));
            state.put(DOLLARS, run, Double.toString(usage.get("costUSD").decimal()));
            if (!inherited) {
                events.otherUsage("cost " + run + " " + usage.text("costUSD"), model, Tokens.NONE, Json.of(growth));
            }
        });
    }

    /** Totals by model that outlive the transcripts; empty if the file is missing or malformed. */
    static Map<String, Tokens> lifetime(Path statistics) {
        Map<String, Tokens> totals = new TreeMap<>();
        JsonFiles.optional(statistics)
                .get("modelUsage")
                .fields()
                .forEach((model, usage) -> totals.put(
                        model,
                        new Tokens(
                                usage.number("inputTokens"),
                                usage.number("outputTokens"),
                                usage.number("cacheReadInputTokens"),
                                usage.number("cacheCreationInputTokens"),
                                0)));
        return totals;
    }

    /** Anthropic's own {@code service_tier} of priority is prepaid capacity, so only {@code speed} counts. */
    static Billing billing(Json usage) {
        return new Billing(
                tokens(usage).prompt(),
                usage.get("cache_creation").number("ephemeral_1h_input_tokens"),
                Billing.Tier.recordedAs(usage.text("speed")));
    }

    /** Counts a request that is not part of the conversation. */
    static void sideRequest(String id, String model, Json usage, EventCollector events) {
        Tokens tokens = tokens(usage);
        if (!tokens.equals(Tokens.NONE)) {
            events.add(new Event.TokenUsage(id, tokens, null, model, false).billed(billing(usage)));
        }
    }

    static Tokens tokens(Json usage) {
        return new Tokens(
                usage.number("input_tokens"),
                usage.number("output_tokens"),
                usage.number("cache_read_input_tokens"),
                usage.number("cache_creation_input_tokens"),
                usage.get("output_tokens_details").number("thinking_tokens"));
    }
}
