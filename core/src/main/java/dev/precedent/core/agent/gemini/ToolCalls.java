package dev.precedent.core.agent.gemini;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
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

/** A reply's calls, each with its result. The next user message repeats the results. */
record ToolCalls(String session, Repeats repeats, EventCollector events) {
    private static final String PLAN_FEEDBACK = "Plan rejected. User feedback:";

    /** The name of the side file that holds all of a long output. */
    static String outputName(String session, String file) {
        return session + "/tool-outputs/" + file;
    }

    /** @param replayed whether the reply may be an earlier one, recorded again */
    void read(String messageId, Json call, boolean replayed) {
        String own = call.text("id");
        String request = "call " + own + " " + call.text("name") + " " + call.get("args");
        if (replayed
                && !repeats.find(request).isEmpty()
                && !repeats.find("result " + own).isEmpty()) {
            return;
        }
        repeats.note(request, "seen");
        String id = messageId + " " + own;
        ToolUse tool = ToolDescriptions.of(call.text("name"), call.get("args"));
        events.call(id, tool, PlainText.ofArguments(call.get("args")));
        String status = call.text("status");
        if (status.equals("success") || status.equals("error") || status.equals("cancelled")) {
            repeats.note("result " + own, "seen");
            events.add(new Event.Replaces("result " + own));
            result(id, tool, call);
        }
    }

    /** Reads the results in a user message that no reply has been seen to hold. */
    void responses(String messageId, Json content) {
        for (Json part : content.items()) {
            Json response = part.get("functionResponse");
            String own = response.text("id");
            if (!own.isEmpty() && repeats.find("result " + own).isEmpty()) {
                repeats.note("result " + own, "seen");
                Event.Text text = new Event.Text(messageId + " " + own, output(part));
                events.add(new Event.StandIn(
                        "result " + own,
                        EventCollector.of(copy -> copy.unpaired(
                                Role.TOOL_RESULT, ToolDescriptions.of(response.text("name"), Json.MISSING), text)),
                        true));
            }
        }
    }

    private void result(String id, ToolUse tool, Json call) {
        // Parallel calls may each be given the responses of all.
        List<Json> all = call.get("result").items();
        List<Json> own = all.stream()
                .filter(part -> !part.get("functionResponse").exists()
                        || part.get("functionResponse").get("id").is(call.text("id")))
                .toList();
        String output = (own.stream()
                                .anyMatch(part -> part.get("functionResponse").exists())
                        ? own
                        : all)
                .stream().map(ToolCalls::output).collect(joining("\n"));
        Map<String, String> answers = tool.name().equals("ask_user") ? answers(call.get("args"), output) : Map.of();
        if (!answers.isEmpty()) {
            events.answered(id, answers);
            return;
        }
        if (output.startsWith(PLAN_FEEDBACK)) {
            events.refused(id, Markup.before(output.substring(PLAN_FEEDBACK.length()), "\n\nThe plan is stored at"));
            return;
        }
        if (Markup.opensWith(output, "tool_output_masked")
                && !repeats.find("output " + id).isEmpty()) {
            return;
        }
        repeats.note("output " + id, "seen");
        // A failed command has the status "success".
        int codeAt = tool.is(ToolKind.SHELL) ? output.lastIndexOf("Exit Code: ") : -1;
        String code = codeAt < 0 ? "" : Markup.wordAfter(output.substring(codeAt), "Exit Code: ");
        Outcome outcome = Outcome.of(call.get("status").is("success") && (code.isEmpty() || code.equals("0")));
        String display =
                output.isEmpty() || output.contains("Output too large") ? display(call.get("resultDisplay")) : "";
        boolean whole = !display.isBlank()
                && (display.length() > output.length()
                        || call.get("resultDisplay").isArray())
                && !display.contains("Output too large");
        events.add(new Event.Returned(
                whole
                        ? new Event.Text(id, display, Hashes.of(outputName(session, outputFile(call, output))), false)
                        : new Event.Text(id, output),
                outcome));
    }

    private static String output(Json part) {
        Json response = part.get("functionResponse").get("response");
        String text = PlainText.of(
                response.get("output").or(response.get("error")).or(response).or(part.get("text")));
        return Markup.opensWith(text, "untrusted_context") ? Markup.inside(text, "untrusted_context") : text;
    }

    /** In a terminal it is a list of lines, each a list of styled pieces. */
    private static String display(Json shown) {
        return shown.isArray()
                ? shown.items().stream()
                        .map(line -> line.items().stream()
                                .map(piece -> piece.text("text"))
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
