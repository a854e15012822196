package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import java.util.function.ToLongFunction;

/** Reads Codex's usage, which is recorded per response or, in legacy files, as running totals. */
final class TokenCounts {
    private static final String BY_RESPONSE = "counts by response";

    /** The latest value of each running total, keyed by its token count. Several may interleave in one file. */
    private static final String TOTALS = "totals";

    /** The ranges of a total that have been counted, keyed by "START END". */
    private static final String COUNTED = "counted";

    private static final String TIER = "service tier";

    private static final int RECENT = 32;

    /** A total that jumps by more than this many responses of the latest size belongs to another series. */
    private static final int MAX_MISSED = 8;

    private TokenCounts() {}

    /** No response records its service tier, so the thread's latest setting applies. A subagent inherits it. */
    static void noteServiceTier(Json payload, AdapterState state) {
        if (payload.get("type").is("thread_settings_applied")) {
            state.set(TIER, payload.get("thread_settings").text("service_tier"));
        }
    }

    static void response(Json record, AdapterState state, EventCollector events) {
        state.set(BY_RESPONSE, "yes");
        String id = record.text("response_id");
        Tokens tokens = tokens(record.get("usage")::number);
        // Some gateways give every response the same id.
        events.usage(id + " " + tokens.prompt(), tokens, Json.MISSING, billing(record.get("usage"), state));
    }

    /**
     * Counts the increase in a total. Totals repeat, restart from zero, arrive late, and in a fork start from the
     * parent's, so the latest response's usage is used to find the preceding total.
     */
    static void runningTotal(Json info, Turn turn, EventCollector events) {
        AdapterState state = turn.state();
        events.contextLimit(info.number("model_context_window"));
        Json total = info.get("total_token_usage");
        Json last = info.get("last_token_usage");
        if (!total.or(last).isObject() || !state.get(BY_RESPONSE).isEmpty()) {
            return;
        }
        if (!total.isObject()) {
            events.usage(turn.idOfCopy(Role.SYSTEM), tokens(last::number), Json.MISSING, billing(last, state));
            return;
        }
        long size = size(total);
        long start = size - size(last);
        if (!state.get(TOTALS, Long.toString(size)).isEmpty()
                || (start > 0 && last.isObject() && isCounted(start, size, state))) {
            return;
        }
        Json before = predecessor(start, last, state);
        long from = before.exists() ? size(before) : start;
        state.remove(TOTALS, before.exists() ? Long.toString(from) : "");
        state.put(TOTALS, Long.toString(size), total.toString(), RECENT);
        if (start == 0) {
            state.clear(COUNTED);
        }
        state.put(COUNTED, from + " " + size, before.exists() && from < start ? "with missed" : "exactly", RECENT);
        events.usage(
                turn.id() + " " + size + " " + from,
                before.exists()
                        ? tokens(name -> Math.max(0, total.number(name) - before.number(name)))
                        : tokens(last.or(total)::number),
                Json.MISSING,
                billing(last, state));
    }

    private static Billing billing(Json response, AdapterState state) {
        return new Billing(response.number("input_tokens"), 0, Billing.Tier.recordedAs(state.get(TIER)));
    }

    /** Whether the response was already counted, alone or in the increase of a later total. */
    private static boolean isCounted(long start, long end, AdapterState state) {
        for (String range : state.keys(COUNTED)) {
            long from = Long.parseLong(Markup.before(range, " "));
            long to = Long.parseLong(Markup.after(range, " "));
            if (state.get(COUNTED, range).equals("exactly") ? from == start && to == end : from <= start && end <= to) {
                return true;
            }
        }
        return false;
    }

    /** The preceding total of the same series; missing for the first. */
    private static Json predecessor(long start, Json last, AdapterState state) {
        List<Long> totals = state.keys(TOTALS).stream().map(Long::valueOf).toList();
        if (start == 0 || totals.isEmpty()) {
            return Json.MISSING;
        }
        long latest = totals.getLast();
        boolean missedSome = latest < start && (!last.isObject() || start - latest <= MAX_MISSED * size(last));
        String row = state.get(TOTALS, Long.toString(totals.contains(start) || !missedSome ? start : latest));
        return JsonReader.parse(row).orElse(Json.MISSING);
    }

    /** Ignores {@code total_tokens}, which is an estimate after a compaction. */
    private static long size(Json usage) {
        return usage.number("input_tokens") + usage.number("output_tokens");
    }

    private static Tokens tokens(ToLongFunction<String> count) {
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
