package dev.precedent.core.agent.aider;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Aider's own lines, which give the model, the usage, and the edits and commands. */
final class Notes {
    static final String EDIT = "Applied edit to ";

    private static final Pattern MODEL = Pattern.compile("(?:Main model|Models?): (\\S+) with .*");
    private static final Pattern COUNT =
            Pattern.compile("(\\d+(?:\\.\\d+)?)([kM]?) (sent|received|cache write|cache hit)");
    private static final Pattern COST = Pattern.compile("Cost: \\$(\\d+(?:\\.\\d+)?) message");
    private static final Pattern FENCED = Pattern.compile("(?ms)^([^\\n]*)\\n(`{3,})[^\\n]*\\n(.*?)^\\2[ \\t]*$");

    private Notes() {}

    static void read(Row row, MessageEvents message, EventCollector events) {
        String text = row.data().text("text");
        Matcher model = MODEL.matcher(text);
        if (model.matches()) {
            events.usingModel(model.group(1));
        } else if (text.startsWith("Tokens: ")) {
            usage(row.key(), text, events);
        } else if (text.startsWith(EDIT)) {
            message.call(
                    row.key(), "edit", row.data().get("change").with("path", Json.of(text.substring(EDIT.length()))));
            message.result(row.key(), "", false);
        } else if (text.startsWith("Running ")) {
            message.call(row.key(), "shell", Json.MISSING.with("command", Json.of(Markup.after(text, " "))));
        } else if (text.matches("(?s)Commit [0-9a-f]{7,} .*")) {
            events.unpaired(Role.TOOL_RESULT, ToolUse.of("commit", null), new Event.Text(row.key(), text));
        } else {
            events.injected(text);
        }
    }

    /** The counts are rounded, and those sent include the cache. */
    private static void usage(String id, String text, EventCollector events) {
        Map<String, Long> counts = new HashMap<>();
        COUNT.matcher(text)
                .results()
                .forEach(count -> counts.put(
                        count.group(3),
                        Math.round(Double.parseDouble(count.group(1))
                                * (count.group(2).isEmpty() ? 1 : count.group(2).equals("k") ? 1e3 : 1e6))));
        long read = counts.getOrDefault("cache hit", 0L);
        long written = counts.getOrDefault("cache write", 0L);
        Json cost = COST.matcher(text)
                .results()
                .map(found -> Json.of(Double.valueOf(found.group(1))))
                .findFirst()
                .orElse(Json.MISSING);
        events.usage(
                id,
                new Tokens(
                        Math.max(0, counts.getOrDefault("sent", 0L) - read - written),
                        counts.getOrDefault("received", 0L),
                        read,
                        written,
                        0),
                cost);
    }

    /** The fenced blocks of a reply that have the file's name above them or in their first lines. */
    static Json change(String file, String reply) {
        String blocks = FENCED.matcher(reply)
                .results()
                .filter(block -> Stream.concat(
                                Stream.of(block.group(1)),
                                block.group(3).lines().limit(2))
                        .anyMatch(line -> line.replaceAll("[`*:]", "").strip().endsWith(file)))
                .map(block -> block.group(3))
                .collect(joining());
        return Json.MISSING.with(
                blocks.contains("<<<<<<< SEARCH") || blocks.startsWith("--- ") ? "diff" : "content", Json.of(blocks));
    }
}
