package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Reads Copilot's usage. New versions record it per response. Older ones write totals at shutdown, which in some
 * restart at each resume. Before a shutdown or after a crash, at most each reply's output tokens are known.
 */
record TokenCounts(String file, AdapterState state, EventCollector events) {
    private static final String BY_RESPONSE = "counts by response";
    private static final String RUN = "run";
    private static final String RESUMED = "resumed";
    private static final String REPLIES = "replies";
    private static final String SHUTDOWNS = "shutdowns";
    private static final String TOTALS = "totals";

    /** Output tokens that no shutdown has accounted for, by run and model. */
    private static final String OPEN = "open output";

    void resumed() {
        state.set(RUN, state.number(RUN) + 1);
        state.set(RESUMED, "yes");
    }

    void reply(Json data) {
        state.set(REPLIES, state.number(REPLIES) + 1);
        if (state.get(BY_RESPONSE).isEmpty()) {
            String key = thisRun() + data.text("model");
            long output = open(key) + data.number("outputTokens");
            state.put(OPEN, key, Long.toString(output));
            outputOnly(key, data.text("model"), output);
        }
    }

    void response(String id, Json data) {
        state.set(BY_RESPONSE, "yes");
        close(thisRun());
        Json usage = data.get("usage");
        String usageId = usage.get("accounting").text("usageId");
        events.add(new Event.TokenUsage(
                usageId.isEmpty() ? id : usageId,
                tokens(usage),
                null,
                usage.get("model").or(data.get("model")).text(),
                true));
    }

    void shutdown(Json metrics) {
        boolean empty = metrics.fields().values().stream()
                .allMatch(model -> tokens(model.get("usage")).equals(Tokens.NONE));
        if (empty || !state.get(BY_RESPONSE).isEmpty()) {
            return;
        }
        Json earlier = JsonReader.parse(state.get(TOTALS)).orElse(Json.MISSING);
        Json before = restarted(metrics, earlier) ? Json.MISSING : earlier;
        long shutdown = state.number(SHUTDOWNS) + 1;
        long unexplained = close("");
        for (Map.Entry<String, Json> model : metrics.fields().entrySet()) {
            Json usage = model.getValue().get("usage");
            Json old = before.get(model.getKey());
            Tokens gained = tokens(
                    name -> Math.max(0, usage.number(name) - old.get("usage").number(name)));
            unexplained -= gained.output();
            events.otherUsage(
                    file + " shutdown " + shutdown + " " + model.getKey(), model.getKey(), gained, Json.MISSING);
        }
        if (unexplained > 0) {
            outputOnly("shutdown " + shutdown, "", unexplained);
        }
        state.set(SHUTDOWNS, shutdown);
        state.set(TOTALS, metrics.toString());
        state.set(RESUMED, "");
        state.set(REPLIES, 0);
    }

    /** No field marks a restart. Totals that fell have restarted; otherwise compare them with the replies seen. */
    private boolean restarted(Json metrics, Json earlier) {
        boolean fallen = earlier.fields().entrySet().stream()
                .anyMatch(model -> Stream.of("inputTokens", "outputTokens")
                        .anyMatch(
                                name -> metrics.get(model.getKey()).get("usage").number(name)
                                        < model.getValue().get("usage").number(name)));
        if (state.get(RESUMED).isEmpty() || fallen) {
            return fallen;
        }
        long output = state.keys(OPEN).stream().mapToLong(this::open).sum();
        ToLongFunction<Json> measure = output > 0
                ? model -> model.get("usage").number("outputTokens")
                : model -> model.get("requests").number("count");
        long seen = output > 0 ? output : state.number(REPLIES);
        long total = metrics.fields().values().stream().mapToLong(measure).sum();
        long growth =
                total - earlier.fields().values().stream().mapToLong(measure).sum();
        return Math.abs(total - seen) < Math.abs(growth - seen);
    }

    /** Retracts the open output whose key has this prefix, and returns its sum. */
    private long close(String prefix) {
        long sum = 0;
        for (String key : state.keys(OPEN)) {
            if (key.startsWith(prefix)) {
                sum += open(key);
                state.remove(OPEN, key);
                events.retractUsage(file + " " + key);
            }
        }
        return sum;
    }

    private void outputOnly(String key, String model, long output) {
        events.add(new Event.TokenUsage(file + " " + key, new Tokens(0, output, 0, 0, 0), null, model, false)
                .as(Usage.Basis.PARTIAL));
    }

    private String thisRun() {
        return state.number(SHUTDOWNS) + "." + state.number(RUN) + " ";
    }

    private long open(String key) {
        String output = state.get(OPEN, key);
        return output.isEmpty() ? 0 : Long.parseLong(output);
    }

    static Tokens tokens(Json usage) {
        return tokens(usage::number);
    }

    private static Tokens tokens(ToLongFunction<String> count) {
        long read = count.applyAsLong("cacheReadTokens");
        long written = count.applyAsLong("cacheWriteTokens");
        return new Tokens(
                Math.max(0, count.applyAsLong("inputTokens") - read - written),
                count.applyAsLong("outputTokens"),
                read,
                written,
                count.applyAsLong("reasoningTokens"));
    }
}
