package dev.precedent.core.agent.antigravity;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one step of a conversation. Calls have no ids, so results are paired with them by order. */
record Step(String id, Json step, MessageEvents message, AdapterState state, EventCollector events) {
    private static final String OPEN_CALLS = "calls without a result";
    private static final String TASKS = "calls by background task";
    private static final Pattern MODEL = Pattern.compile("`Model Selection` from .*? to (.+?)\\.(?:\\s|$)");
    private static final Pattern TASK = Pattern.compile("background task with task id: (\\S+)");
    private static final Pattern SENDER = Pattern.compile("\\bsender=(\\S+)");
    private static final Pattern CHILD = Pattern.compile("\"conversationId\":\\s*\"([^\"]+)\"");

    /** @param abridged whether it is from the short transcript, which encodes each argument as JSON a second time */
    void read(boolean abridged) {
        String content = step.any("content", "error").text().replaceAll("(?m)^(?:Created|Completed) At: .*\\n?", "");
        events.at(Timestamps.parse(step.get("created_at")));
        switch (step.text("type")) {
            case "USER_INPUT" -> {
                state.clear(OPEN_CALLS);
                message.promptInside("USER_REQUEST", content);
                events.usingModel(first(MODEL, Markup.inside(content, "USER_SETTINGS_CHANGE")));
            }
            case "PLANNER_RESPONSE" -> response(abridged);
            case "CHECKPOINT" -> events.summary("recap", id, content);
            case "ERROR_MESSAGE" -> resultOrNotice(takeCall(), content, true);
            case "SYSTEM_MESSAGE" ->
                resultOrNotice(
                        state.remove(TASKS, first(SENDER, content)),
                        Markup.after(Markup.before(content, "</SYSTEM_MESSAGE>"), " with result:"),
                        content.contains(" was canceled with result:"));
            default -> {
                switch (step.text("source")) {
                    case "MODEL" -> result(content);
                    case "SYSTEM", "USER_EXPLICIT", "USER_IMPLICIT" -> events.injected(content);
                    default -> events.unknown(step.text("type"));
                }
            }
        }
    }

    private void response(boolean abridged) {
        events.usingModel(step.text("model"));
        events.usage(
                id,
                new Tokens(
                        step.number("input_tokens"),
                        step.number("output_tokens"),
                        step.number("cache_read_tokens"),
                        step.number("cache_creation_tokens"),
                        0));
        message.thinking(step.text("thinking"));
        message.reply(step.text("content"));
        state.clear(OPEN_CALLS);
        for (Json call : step.get("tool_calls").items()) {
            Map<String, Json> arguments =
                    call.get("args").without("toolAction", "toolSummary").fields();
            if (abridged || call.get("args").text("toolSummary").startsWith("\"")) {
                arguments.replaceAll((name, value) -> decoded(value));
            }
            String callId = id + " " + state.keys(OPEN_CALLS).size();
            state.put(OPEN_CALLS, callId, call.text("name"));
            message.call(callId, call.text("name"), Json.object(arguments));
        }
    }

    /** Decodes an argument of the short transcript, in which a long string has lost its end. */
    static Json decoded(Json value) {
        return JsonReader.parse("[" + value.text() + "]")
                .map(Json::items)
                .filter(items -> items.size() == 1)
                .map(List::getFirst)
                .orElseGet(() -> value.text().startsWith("\"")
                        ? Json.of(PlainText.unescape(value.text().substring(1)))
                        : value);
    }

    private void result(String content) {
        String callId = takeCall();
        if (step.get("status").is("RUNNING")) {
            events.result(callId, content, null);
            TASK.matcher(content).results().forEach(task -> state.put(TASKS, task.group(1), callId));
            return;
        }
        message.result(
                callId.isEmpty() ? id : callId,
                content,
                step.get("status").is("ERROR") || step.get("status").is("CANCELED"));
        if (content.stripLeading().startsWith("Created the following subagents")) {
            CHILD.matcher(content).results().forEach(child -> events.startedSubagent(child.group(1)));
        }
    }

    private void resultOrNotice(String callId, String output, boolean failed) {
        if (callId.isEmpty()) {
            events.injected(step.any("content", "error").text());
        } else {
            message.result(callId, output, failed);
        }
    }

    /** Removes the oldest call that has no result, and returns its id; empty if there is none. */
    private String takeCall() {
        String callId = state.keys(OPEN_CALLS).stream().findFirst().orElse("");
        state.remove(OPEN_CALLS, callId);
        return callId;
    }

    private static String first(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : "";
    }
}
