package dev.precedent.core.agent.gemini;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.adapter.Whitespace;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a reply's calls and their results. The next user message repeats the results. */
record ToolCalls(String session, Replays replays, EventCollector events) {
    private static final String TRUNCATED = "Output too large";
    private static final int START_LENGTH = 80;
    private static final String PLAN_FEEDBACK = "Plan rejected. User feedback:";

    /** The source name of the side file that holds a long output in full. */
    static String outputName(String session, String file) {
        return session + "/tool-outputs/" + file;
    }

    /** @param replayed whether the reply may be a replay */
    void read(String messageId, Json call, boolean replayed) {
        String callId = call.text("id");
        String request = "call " + callId + " " + call.text("name") + " " + call.get("args");
        if (replayed
                && !replays.find(request).isEmpty()
                && !replays.find("result " + callId).isEmpty()) {
            return;
        }
        replays.put(request, "seen");
        String id = messageId + " " + callId;
        ToolUse tool = ToolDescriptions.of(call.text("name"), call.get("args"));
        events.call(id, tool, PlainText.ofArguments(call.get("args")));
        String status = call.text("status");
        if (status.equals("success") || status.equals("error") || status.equals("cancelled")) {
            replays.put("result " + callId, "seen");
            events.add(new Event.Retract("result " + callId));
            result(id, tool, call);
        }
    }

    /** Reads the results in a user message that have not appeared in a reply. */
    void responses(String messageId, Json content) {
        for (Json part : content.items()) {
            Json response = part.get("functionResponse");
            String callId = response.text("id");
            if (!callId.isEmpty() && replays.find("result " + callId).isEmpty()) {
                replays.put("result " + callId, "seen");
                Event.Text text = new Event.Text(messageId + " " + callId, output(part));
                events.add(new Event.Provisional(
                        "result " + callId,
                        EventCollector.of(out -> out.unpaired(
                                Role.TOOL_RESULT, ToolDescriptions.of(response.text("name"), Json.MISSING), text)),
                        true));
            }
        }
    }

    private void result(String id, ToolUse tool, Json call) {
        // Parallel calls may each be given the responses of all.
        List<Json> all = call.get("result").items();
        List<Json> matching = all.stream()
                .filter(part -> !part.get("functionResponse").exists()
                        || part.get("functionResponse").get("id").is(call.text("id")))
                .toList();
        String output = (matching.stream()
                                .anyMatch(part -> part.get("functionResponse").exists())
                        ? matching
                        : all)
                .stream().map(ToolCalls::output).collect(joining("\n"));
        Map<String, String> answers = tool.name().equals("ask_user") ? answers(call.get("args"), output) : Map.of();
        if (!answers.isEmpty()) {
            events.answered(id, answers);
            return;
        }
        if (tool.name().equals("exit_plan_mode") && output.startsWith(PLAN_FEEDBACK)) {
            events.refused(id, Markup.before(output.substring(PLAN_FEEDBACK.length()), "\n\nThe plan is stored at"));
            return;
        }
        if (Markup.opensWith(output, "tool_output_masked")
                && !replays.find("output " + id).isEmpty()) {
            return;
        }
        replays.put("output " + id, "seen");
        // A failed command has the status "success".
        int codeAt = tool.is(ToolKind.SHELL) ? output.lastIndexOf("Exit Code: ") : -1;
        String code = codeAt < 0 ? "" : Markup.wordAfter(output.substring(codeAt), "Exit Code: ");
        Outcome outcome = Outcome.of(call.get("status").is("success") && (code.isEmpty() || code.equals("0")));
        String display = output.isEmpty() || output.contains(TRUNCATED) ? display(call.get("resultDisplay")) : "";
        if (!display.isBlank()
                && !display.contains(TRUNCATED)
                && Whitespace.remove(display).contains(start(output))) {
            events.add(new Event.ToolResult(
                    new Event.Text(id, display, Hashes.of(outputName(session, outputFile(call, output))), false),
                    outcome));
        } else {
            // A terminal may keep only the last lines, which can still reach into the part that was cut.
            boolean addsText =
                    !display.contains(TRUNCATED) && !Whitespace.remove(output).contains(Whitespace.remove(display));
            events.result(id, addsText ? output + "\n" + display : output, outcome);
        }
    }

    /** The first characters that a tool printed, without whitespace, since a terminal wraps lines. */
    private static String start(String truncated) {
        String printed = Markup.after(Markup.after(truncated, TRUNCATED), "\n");
        String start = Whitespace.remove(printed.replaceFirst("^\\s*(?:<untrusted_context>\\s*)?(?:Output: )?", "")
                .lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse(""));
        return start.substring(0, Math.min(START_LENGTH, start.length()));
    }

    private static String output(Json part) {
        Json response = part.get("functionResponse").get("response");
        String text = PlainText.of(
                response.get("output").or(response.get("error")).or(response).or(part.get("text")));
        return Markup.opensWith(text, "untrusted_context") ? Markup.inside(text, "untrusted_context") : text;
    }

    /** Terminal output is a list of lines, each a list of styled spans. */
    private static String display(Json shown) {
        return shown.isArray()
                ? shown.items().stream()
                        .map(line -> line.items().stream()
                                .map(span -> span.text("text"))
                                .collect(joining())
                                .stripTrailing())
                        .collect(joining("\n"))
                : shown.text();
    }

    private static String outputFile(Json call, String output) {
        String marker = "For full output see: ";
        String id = call.text("id");
        return output.contains(marker)
                ? RecordedPaths.lastName(Markup.after(output, marker)
                        .lines()
                        .findFirst()
                        .orElse("")
                        .strip())
                : (id.startsWith(call.text("name")) ? id : call.text("name") + "_" + id).toLowerCase(Locale.ROOT)
                        + ".txt";
    }

    /** The answers are keyed by their question's number. */
    private static Map<String, String> answers(Json arguments, String output) {
        List<Json> questions = arguments.get("questions").items();
        Map<String, String> answers = new LinkedHashMap<>();
        JsonReader.parse(output).orElse(Json.MISSING).get("answers").fields().forEach((number, answer) -> {
            int index = number.matches("\\d{1,4}") ? Integer.parseInt(number) : questions.size();
            answers.put(
                    index < questions.size() ? questions.get(index).text("question") : number, PlainText.of(answer));
        });
        return answers;
    }
}
