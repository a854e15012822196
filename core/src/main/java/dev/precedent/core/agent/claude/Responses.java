package dev.precedent.core.agent.claude;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.ResponseIds;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.stream.Stream;

/**
 * Groups lines by response, since each line repeats its response's usage. The id is not enough: some gateways give all
 * responses the same one.
 */
record Responses(AdapterState state) {
    private static final String TABLE = "responses";
    private static final String PROMPTS = "prompts so far";
    private static final String RESULTS = "results so far";

    /** The lines of a response are close together, even when interleaved with those of subagents. */
    private static final int RECENT = 8;

    /**
     * The latest response with a given id.
     *
     * @param firstLine the id of the first line with that response id; {@code firstKey} is its usage key
     */
    private record Latest(
            String firstLine,
            String firstKey,
            String key,
            String request,
            long input,
            long output,
            long prompts,
            long results) {
        static Latest parse(String row) {
            String[] fields = row.split("\n", -1);
            return new Latest(
                    fields[0],
                    fields[1],
                    fields[2],
                    fields[3],
                    Long.parseLong(fields[4]),
                    Long.parseLong(fields[5]),
                    Long.parseLong(fields[6]),
                    Long.parseLong(fields[7]));
        }

        String row() {
            return Stream.of(firstLine, firstKey, key, request, input, output, prompts, results)
                    .map(field -> field.toString().replace('\n', ' '))
                    .collect(joining("\n"));
        }
    }

    void countPrompt() {
        state.set(PROMPTS, state.number(PROMPTS) + 1);
    }

    void countResult() {
        state.set(RESULTS, state.number(RESULTS) + 1);
    }

    void count(Message line, EventCollector events) {
        Json message = line.json().get("message");
        Tokens tokens = Costs.tokens(message.get("usage"));
        if (tokens.equals(Tokens.NONE)) {
            return;
        }
        String id = message.get("id").exists() ? message.text("id") : line.id();
        String request = line.json().text("requestId");
        long input = tokens.prompt();
        Latest latest = state.get(TABLE, id).isEmpty() ? null : Latest.parse(state.get(TABLE, id));
        boolean same = latest != null && continues(latest, request, tokens, line.sidechain());
        if (latest != null && same && tokens.output() < latest.output()) {
            return;
        }
        // Copies of a response in other files keep its id and its input, but not always its lines' ids.
        String scope = latest != null || (request.isEmpty() && !ResponseIds.isUnique(id))
                ? line.id()
                : input + (ResponseIds.isUnique(id) ? "" : " " + request);
        String key = latest != null && same
                ? latest.key()
                : latest != null && latest.firstLine().equals(line.id()) ? latest.firstKey() : id + " " + scope;
        state.put(
                TABLE,
                id,
                new Latest(
                                latest == null ? line.id() : latest.firstLine(),
                                latest == null ? key : latest.firstKey(),
                                key,
                                request,
                                input,
                                tokens.output(),
                                state.number(PROMPTS),
                                state.number(RESULTS))
                        .row(),
                RECENT);
        events.usage(key, tokens, line.json().get("costUSD"), Costs.billing(message.get("usage")));
        Costs.advisorUsage(key, message.get("usage"), events);
    }

    /** Tool results may come between the lines of one response, but prompts may not. */
    private boolean continues(Latest latest, String request, Tokens tokens, boolean sidechain) {
        // Some gateways report no input.
        boolean sameInput = tokens.prompt() == latest.input()
                && (latest.input() > 0 || !request.isEmpty() || tokens.output() == latest.output());
        if (sameInput && (sidechain || (!request.isEmpty() && request.equals(latest.request())))) {
            return true;
        }
        return request.equals(latest.request())
                && latest.prompts() == state.number(PROMPTS)
                && (sameInput || latest.results() == state.number(RESULTS));
    }
}
