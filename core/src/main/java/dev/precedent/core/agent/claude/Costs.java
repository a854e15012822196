package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What Claude Code itself adds up. */
final class Costs {
    private static final String DOLLARS = "dollars";
    private static final String FORKED = "forked";

    private Costs() {}

    /** An advisor is another model, asked on the server. Its tokens are not among the reply's own. */
    static void consultations(String response, Json usage, EventCollector events) {
        List<Json> steps = usage.get("iterations").items();
        for (int step = 0; step < steps.size(); step++) {
            if (steps.get(step).get("type").is("advisor_message")) {
                events.usedInAll(
                        response + " " + step,
                        steps.get(step).text("model"),
                        Message.tokens(steps.get(step)),
                        Json.MISSING);
            }
        }
    }

    /** A reply that another session asked for shows that this one was forked from it. */
    static void noteFork(Json record, AdapterState state) {
        String requester = record.text("requestSessionId");
        if (!requester.isEmpty()
                && !requester.equals(record.text("sessionId"))
                && !record.get("forkedFrom").exists()) {
            state.set(FORKED, "yes");
        }
    }

    /**
     * The growth of each model's running cost. A fork's first total includes its parent's, and how much that was is not
     * recorded, so it is left out: a recorded cost may be too low, and never counts twice.
     */
    static void runningTotal(Json record, AdapterState state, EventCollector events) {
        boolean inherited = !state.get(FORKED).isEmpty() && state.keys(DOLLARS).isEmpty();
        record.get("modelUsage").fields().forEach((model, usage) -> {
            String run = record.text("startTime") + " " + model;
            String before = state.get(DOLLARS, run);
            double growth = usage.get("costUSD").decimal() - (before.isEmpty() ? 0 : Double.parseDouble(before));
            state.put(DOLLARS, run, Double.toString(usage.get("costUSD").decimal()));
            if (!inherited) {
                events.usedInAll("cost " + run + " " + usage.text("costUSD"), model, Tokens.NONE, Json.of(growth));
            }
        });
    }

    /** Totals by model that outlive the transcripts; none if the file is missing or of another shape. */
    static Map<String, Tokens> lifetime(Path statistics) {
        Map<String, Tokens> totals = new TreeMap<>();
        try {
            RecordSink.document(statistics)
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
        } catch (IOException absent) {
            return Map.of();
        }
        return totals;
    }
}
