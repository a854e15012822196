package dev.precedent.core.feature.sql;

import dev.precedent.core.model.Labelled;

/** Queries that come with Precedent. */
public enum Preset implements Labelled {
    ACTIVITY("""
            SELECT substr(started, 1, 10) AS day, count(*) AS session_count, sum(edits) AS edits, sum(failures) AS failures
            FROM sessions GROUP BY day ORDER BY day"""),
    TOOLS("""
            SELECT agent, tool, count(*) AS calls, count(*) FILTER (WHERE status = 'error') AS failed
            FROM tool_calls GROUP BY agent, tool ORDER BY calls DESC"""),
    FAILURES("""
            SELECT program, count(*) AS runs, count(*) FILTER (WHERE status = 'error') AS failed, max(ref) FILTER (WHERE status = 'error') AS example
            FROM commands GROUP BY program HAVING failed > 0 ORDER BY failed DESC LIMIT 30"""),
    FILES("""
            SELECT edited.value AS file, count(*) AS edits, max(time) AS latest
            FROM tool_calls, json_each(files) AS edited WHERE status = 'ok' GROUP BY file ORDER BY edits DESC LIMIT 30"""),
    TOKENS("""
            SELECT model, sum(input) AS input, sum(output) AS output, sum(cache_read) AS cache_read, sum(cache_write) AS cache_write, round(sum(cost), 2) AS cost,
                   round(sum(estimated_cost), 2) AS estimated_cost, count(*) - count(cost) AS without_cost,
                   count(*) FILTER (WHERE estimated_cost IS NULL AND input + output + cache_read + cache_write > 0) AS unpriced
            FROM usage GROUP BY model ORDER BY output DESC""");

    private final String query;

    Preset(String query) {
        this.query = query;
    }

    public String query() {
        return query;
    }
}
