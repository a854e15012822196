package dev.precedent.core.agent.aider;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Aider's own lines, which give the model, the usage, and the edits and commands. */
final class Notes {
    static final String EDIT = "Applied edit to ";

    private static final String COMMAND = "command";
    private static final Pattern MODEL = Pattern.compile("(?:Main model|Models?): (\\S+)(?: (?:with|using) .*)?");
    private static final Pattern USAGE = Pattern.compile("Tokens: \\d|\\d+ prompt tokens, ");
    private static final Pattern COUNT =
            Pattern.compile("(\\d[\\d,]*(?:\\.\\d+)?)([kM]?) (sent|received|cache write|cache hit|prompt|completion)");
    private static final Pattern COST = Pattern.compile("\\$(\\d+(?:\\.\\d+)?) (?:message|request|cost)");
    private static final Pattern MISMATCH = Pattern.compile("(?m)^## SearchReplaceNoExactMatch: .* lines in (.+)");
    private static final Pattern AFTER_OUTPUT =
            Pattern.compile("Add .*output to the chat\\?|Added .* to the chat|Run shell command|You can use /undo");

    private Notes() {}

    static void read(Row row, AdapterState state, EventCollector events) {
        String text = row.data().text("text");
        MessageEvents message = row.message(state, events);
        Matcher model = MODEL.matcher(text);
        Matcher mismatch = MISMATCH.matcher(text);
        if (AFTER_OUTPUT.matcher(text).lookingAt()) {
            endCommand(state);
        }
        if (model.matches()) {
            events.usingModel(model.group(1));
        } else if (USAGE.matcher(text).lookingAt()) {
            usage(row.key(), text, events);
        } else if (text.startsWith(EDIT)) {
            message.call(row.key(), "edit", row.data().get("change"));
            events.result(row.key(), "", Outcome.OK);
        } else if (mismatch.find()) {
            message.call(row.key(), "edit", Json.MISSING.with("path", Json.of(mismatch.group(1))));
            events.result(row.key(), text, Outcome.ERROR);
        } else if (text.matches("Running .+")) {
            command(row, Markup.after(text, " "), state, events);
        } else if (text.matches("(?s)Commit [0-9a-f]{7,} .*")) {
            // Aider has run git itself, and reports the hash and the message.
            String commit = Markup.after(text, " ");
            message.call(
                    row.key(),
                    "shell",
                    Json.MISSING.with(
                            "command", Json.of("git commit -m " + ShellQuoting.quoted(Markup.after(commit, " ")))));
            events.result(row.key(), commit, Outcome.OK);
        } else if (!state.get(COMMAND).isEmpty()) {
            events.result(state.get(COMMAND), text, null);
        } else {
            events.injected(text);
        }
    }

    /** Adds a command. The notes that follow are its output, which only older versions log. No exit status is logged. */
    static void command(Row row, String line, AdapterState state, EventCollector events) {
        row.message(state, events).call(row.key(), "shell", Json.MISSING.with("command", Json.of(line)));
        state.set(COMMAND, row.key());
    }

    static void endCommand(AdapterState state) {
        state.set(COMMAND, "");
    }

    /** The counts are rounded, and those sent include the cache. */
    private static void usage(String id, String text, EventCollector events) {
        Map<String, Long> counts = new HashMap<>();
        COUNT.matcher(text)
                .results()
                .forEach(count -> counts.put(
                        count.group(3).replace("prompt", "sent").replace("completion", "received"),
                        Math.round(Double.parseDouble(count.group(1).replace(",", ""))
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
}
