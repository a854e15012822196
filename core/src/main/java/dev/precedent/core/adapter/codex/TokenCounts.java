package dev.precedent.core.adapter.codex;

import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.State;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Tokens;
import java.util.function.ToLongFunction;

/** Codex's two ways of recording usage: for each response, or in legacy files only as a running total. */
final class TokenCounts {
    private static final String BY_RESPONSE = "counts by response";
    private static final String TOTALS = "totals";

    private TokenCounts() {}

    static void response(Json record, State state, Events events) {
        state.set(BY_RESPONSE, "yes");
        events.used(record.text("response_id"), tokens(record.get("usage")::number));
    }

    static void runningTotal(Json info, Turn turn, Events events) {
        State state = turn.state();
        events.contextLimit(info.number("model_context_window"));
        Json total = info.get("total_token_usage");
        if (!total.isObject() || !state.get(BY_RESPONSE).isEmpty()) {
            return;
        }
        // The first total of a fork includes its parent's, and a total can start again from zero.
        boolean comparable =
                !state.keys(TOTALS).isEmpty() && total.number("total_tokens") >= earlier(state, "total_tokens");
        Tokens tokens = comparable
                ? tokens(name -> total.number(name) - earlier(state, name))
                : tokens(info.get("last_token_usage").or(total)::number);
        total.fields().forEach((name, value) -> state.put(TOTALS, name, Long.toString(value.number())));
        events.used(turn.id() + " " + total.number("total_tokens"), tokens);
    }

    private static long earlier(State state, String name) {
        String value = state.get(TOTALS, name);
        return value.isEmpty() ? 0 : Long.parseLong(value);
    }

    private static Tokens tokens(ToLongFunction<String> count) {
        long read = count.applyAsLong("cached_input_tokens");
        long written = count.applyAsLong("cache_write_input_tokens");
        return new Tokens(
                count.applyAsLong("input_tokens") - read - written,
                count.applyAsLong("output_tokens"),
                read,
                written,
                count.applyAsLong("reasoning_output_tokens"));
    }
}
