package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the responses behind a file's running totals. Totals repeat, restart from zero, arrive late, interleave, and in a fork start from the parent's. So a response is known by the range of the total that it covers, and each range counts once.
 */
record RunningTotals(Turn turn, EventCollector events) {
    /** The latest total of each series, keyed by its size. */
    private static final String TOTALS = "totals";

    /** The ranges that have been counted, keyed by "START END". */
    private static final String COUNTED = "counted";

    /** The usage ids of ranges that no response accounts for, keyed by "START END". */
    private static final String GAPS = "gaps";

    /** The size and usage id of a first total that was seen before. The next total shows whether it was a restart. */
    private static final String RESTART_SIZE = "restart size";

    private static final String RESTART_ID = "restart id";
    private static final String RESTARTS = "restarts";
    private static final int RECENT = 32;

    /** A total that jumps by more than this many responses of the latest size belongs to another series. */
    private static final int MAX_MISSED = 8;

    /** Reads a total with the usage of the response that led to it. */
    void add(Json total, Json last) {
        long end = size(total);
        long start = end - size(last);
        settleRestart(start, end);
        boolean counted = !state().get(COUNTED, range(start, end)).isEmpty();
        boolean repeated = start == 0
                ? counted && isLatest(end)
                : counted || (isLatest(end) && (start == end || !isLatest(start)));
        if (repeated) {
            return;
        }
        if (counted) {
            state().set(RESTARTS, state().number(RESTARTS) + 1);
            state().set(RESTART_SIZE, end);
            state().set(RESTART_ID, id(start, end));
        }
        retractGaps(start, end);
        if (start > 0 && !isLatest(start) && !TokenCounts.fileHasResponseRecords(state())) {
            countGap(start, total, last);
        }
        advance(start, total);
        state().put(COUNTED, range(start, end), "yes", RECENT);
        count(id(start, end), TokenCounts.tokens(last::number), last);
    }

    /** Reads a total alone, whose increase is all that is known. */
    void add(Json total) {
        long end = size(total);
        if (!isLatest(end)) {
            List<String> sizes = state().keys(TOTALS);
            long latest = sizes.isEmpty() ? 0 : Long.parseLong(sizes.getLast());
            long start = latest < end ? latest : 0;
            Json before = totalAt(start);
            advance(start, total);
            count(
                    id(start, end),
                    TokenCounts.tokens(name -> Math.max(0, total.number(name) - before.number(name))),
                    Json.MISSING);
        }
    }

    private void settleRestart(long start, long end) {
        long size = state().number(RESTART_SIZE);
        if (size == 0 || size == end) {
            return;
        }
        if (start == size) {
            Stream.of(TOTALS, COUNTED, GAPS).forEach(state()::clear);
        } else {
            state().remove(TOTALS, Long.toString(size));
            events.retractUsage(state().get(RESTART_ID));
        }
        state().set(RESTART_SIZE, 0);
    }

    /** Counts the increase between the nearest lower total and this response, as responses that were not recorded. */
    private void countGap(long start, Json total, Json last) {
        long from = state().keys(TOTALS).stream()
                .mapToLong(Long::parseLong)
                .filter(size -> size < start)
                .max()
                .orElse(0);
        if (from > 0 && start - from <= MAX_MISSED * size(last)) {
            Json before = totalAt(from);
            String id = "gap " + id(from, start);
            Tokens missed = TokenCounts.tokens(
                    name -> Math.max(0, total.number(name) - last.number(name) - before.number(name)));
            state().put(GAPS, range(from, start), id, RECENT);
            events.add(new Event.TokenUsage(id, missed, null, "", false).billed(TokenCounts.billing(last, state())));
        }
    }

    /** A response at either end of a gap shows that it was only late, or that the gap lay between two series. */
    private void retractGaps(long start, long end) {
        for (String gap : state().keys(GAPS)) {
            if (gap.startsWith(start + " ") || gap.endsWith(" " + end)) {
                events.retractUsage(state().remove(GAPS, gap));
            }
        }
    }

    private void count(String id, Tokens tokens, Json last) {
        if (!TokenCounts.hasResponseRecords(turn)) {
            events.usage(id, tokens, Json.MISSING, TokenCounts.billing(last, state()));
        }
    }

    private void advance(long start, Json total) {
        state().remove(TOTALS, Long.toString(start));
        state().put(TOTALS, Long.toString(size(total)), total.toString(), RECENT);
    }

    private boolean isLatest(long size) {
        return !state().get(TOTALS, Long.toString(size)).isEmpty();
    }

    private Json totalAt(long size) {
        return JsonReader.parse(state().get(TOTALS, Long.toString(size))).orElse(Json.MISSING);
    }

    private String id(long start, long end) {
        return turn.id() + " " + range(start, end) + " " + state().number(RESTARTS);
    }

    private AdapterState state() {
        return turn.state();
    }

    private static String range(long start, long end) {
        return start + " " + end;
    }

    /** Ignores {@code total_tokens}, which is an estimate after a compaction. */
    private static long size(Json usage) {
        return usage.number("input_tokens") + usage.number("output_tokens");
    }
}
