package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.ResponseIds;
import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.function.ToLongFunction;

/** Reads Codex's usage, which is recorded per response or, in legacy files, as running totals. */
final class TokenCounts {
    /** The latest turn that has a record for each response. An older version may continue the file without them. */
    private static final String BY_RESPONSE = "counts by response";

    private static final String TIER = "service tier";

    private TokenCounts() {}

    /** No response records its service tier, so the thread's latest setting applies. A subagent inherits it. */
    static void noteServiceTier(Json payload, AdapterState state) {
        if (payload.get("type").is("thread_settings_applied")) {
            state.set(TIER, payload.get("thread_settings").text("service_tier"));
        }
    }

    static void response(Json record, Turn turn, EventCollector events) {
        turn.state().set(BY_RESPONSE, turn.id());
        String id = record.text("response_id");
        Tokens tokens = tokens(record.get("usage")::number);
        String scope = ResponseIds.isUnique(id) ? "" : " " + turn.id() + " " + tokens.output();
        // Some gateways give every response the same id.
        events.usage(
                id + " " + tokens.prompt() + scope, tokens, Json.MISSING, billing(record.get("usage"), turn.state()));
    }

    static boolean fileHasResponseRecords(AdapterState state) {
        return !state.get(BY_RESPONSE).isEmpty();
    }

    static boolean hasResponseRecords(Turn turn) {
        return turn.state().get(BY_RESPONSE).equals(turn.id());
    }

    static void runningTotal(Json info, Turn turn, EventCollector events) {
        events.contextLimit(info.number("model_context_window"));
        Json total = info.get("total_token_usage");
        Json last = info.get("last_token_usage");
        if (total.isObject() && last.isObject()) {
            new RunningTotals(turn, events).add(total, last);
        } else if (total.isObject()) {
            new RunningTotals(turn, events).add(total);
        } else if (last.isObject() && !hasResponseRecords(turn)) {
            events.usage(turn.idOfCopy(Role.SYSTEM), tokens(last::number), Json.MISSING, billing(last, turn.state()));
        }
    }

    static Billing billing(Json response, AdapterState state) {
        return new Billing(response.number("input_tokens"), 0, Billing.Tier.recordedAs(state.get(TIER)));
    }

    static Tokens tokens(ToLongFunction<String> count) {
        long read = count.applyAsLong("cached_input_tokens");
        long written = count.applyAsLong("cache_write_input_tokens");
        return new Tokens(
                Math.max(0, count.applyAsLong("input_tokens") - read - written),
                count.applyAsLong("output_tokens"),
                read,
                written,
                count.applyAsLong("reasoning_output_tokens"));
    }
}
