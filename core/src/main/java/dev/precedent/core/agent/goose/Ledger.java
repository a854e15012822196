package dev.precedent.core.agent.goose;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.List;

/** Reads a session's usage: the requests in the ledger, and what its totals have beyond those. */
final class Ledger {
    static final String REQUEST = "request";
    static final String REST = "rest";

    private Ledger() {}

    /** @param origin tells the session from another machine's with the same id */
    static void add(Json session, List<Json> requests, String origin, Rows rows) {
        requests.forEach(request -> rows.add(REQUEST, origin + " " + request.text("id"), request));
        Json rest = Json.MISSING;
        for (String column :
                List.of("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "cost")) {
            Json total = session.get("accumulated_" + column);
            double listed = requests.stream()
                    .mapToDouble(request -> request.get(column).decimal())
                    .sum();
            rest = total.isNumber() ? rest.with(column, Json.of(Math.max(0, total.decimal() - listed))) : rest;
        }
        if (rest.exists()) {
            rows.add(REST, origin, rest);
        }
    }

    /** Goose counts the cache as part of the input. Where the input is too small for that, the provider did not. */
    static void read(Row row, EventCollector events) {
        Json data = row.data();
        long read = data.number("cache_read_tokens");
        long written = data.number("cache_write_tokens");
        long input = data.number("input_tokens");
        Tokens tokens = new Tokens(
                input >= read + written ? input - read - written : input,
                data.number("output_tokens"),
                read,
                written,
                0);
        events.at(Timestamps.parse(data.get("created_timestamp")));
        events.add(new Event.TokenUsage(
                row.key(),
                tokens,
                Event.TokenUsage.costIn(data.get("cost")),
                data.text("model"),
                row.kind().equals(REQUEST) && data.number("is_compaction") == 0));
    }
}
