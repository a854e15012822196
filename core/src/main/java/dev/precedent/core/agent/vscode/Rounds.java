package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a response as the model gave it, and takes what that lacks from the displayed parts. Not thread-safe. */
final class Rounds {
    private static final Pattern FAILURE = Pattern.compile(
            "\\s*(?:ERROR\\b|Error:|The user (?:chose to skip|cancel)|String replacement failed|Applying patch failed)");

    private final List<Json> rounds;
    private final Json results;
    private final DisplayedParts displayed;
    private final MessageEvents message;
    /** The displayed calls that have not been matched with one of the model's. */
    private final List<Json> unmatched;
    /** The names of the files that the model's calls changed. */
    private final Set<String> edited = new HashSet<>();

    Rounds(Json metadata, DisplayedParts displayed, MessageEvents message) {
        rounds = metadata.get("toolCallRounds").items();
        results = metadata.get("toolCallResults");
        this.displayed = displayed;
        this.message = message;
        unmatched = new ArrayList<>(displayed.calls(false));
    }

    boolean hasCalls() {
        return rounds.stream().anyMatch(round -> !round.get("toolCalls").items().isEmpty());
    }

    void read() {
        if (rounds.stream().allMatch(round -> thinking(round).isBlank())) {
            displayed.readThinking(message);
        }
        int closing = rounds.getLast().get("toolCalls").items().isEmpty() ? rounds.size() - 1 : rounds.size();
        rounds.subList(0, closing).forEach(this::round);
        // What a subagent did is only displayed.
        displayed.calls(true).forEach(call -> DisplayedParts.call(call, message));
        displayed.readEditsExcept(edited, message);
        rounds.subList(closing, rounds.size()).forEach(this::round);
        if (rounds.stream().allMatch(round -> round.text("response").isBlank())) {
            message.reply(displayed.text());
        } else if (!hasRoundWith(displayed.closingText())) {
            // A round that was cancelled is only displayed.
            message.reply(displayed.closingText());
        }
    }

    /** The display replaces file names by links, so only the first words are compared. */
    private boolean hasRoundWith(String text) {
        String start = text.strip().split("[`\\n]", -1)[0];
        return rounds.stream().anyMatch(round -> round.text("response").contains(start));
    }

    private static String thinking(Json round) {
        return PlainText.ofParts(round.get("thinking", "text"));
    }

    private void round(Json round) {
        message.thinking(thinking(round));
        message.reply(round.text("response"));
        round.get("toolCalls").items().forEach(this::call);
    }

    private void call(Json call) {
        String id = call.text("id");
        Json arguments = call.get("arguments").decoded();
        ToolUse tool = ToolDescriptions.of(call.text("name"), arguments);
        message.call(id, tool, arguments);
        Json shown = match(id, arguments.text("command"));
        if (!results.get(id).exists() && !shown.get("isComplete").isTrue()) {
            return;
        }
        String output = results.get(id).exists() ? output(results.get(id)) : DisplayedParts.output(shown);
        boolean failed = FAILURE.matcher(output).lookingAt() || DisplayedParts.hasFailed(shown);
        message.result(id, output, failed);
        if (!failed) {
            tool.targets().forEach(path -> edited.add(RecordedPaths.lastName(path)));
        }
    }

    /** The displayed form of a call, or missing. Newer versions give it the start of the id. */
    private Json match(String id, String command) {
        Json shown = unmatched.stream()
                .filter(call -> call.get("toolCallId").is(Markup.before(id, "__vscode"))
                        || DisplayedParts.command(call).is(command))
                .findFirst()
                .orElse(Json.MISSING);
        unmatched.remove(shown);
        return shown;
    }

    private static String output(Json result) {
        StringBuilder text = new StringBuilder();
        for (Json part : result.get("content").items()) {
            endLine(text);
            append(part.get("value", "node").or(part.get("value")), text);
        }
        return text.toString();
    }

    /** Appends a string, or the leaves of a tree of text. */
    private static void append(Json node, StringBuilder text) {
        if (node.get("lineBreakBefore").isTrue()) {
            endLine(text);
        }
        text.append(node.get("text").or(node).text());
        node.get("children").items().forEach(child -> append(child, text));
    }

    private static void endLine(StringBuilder text) {
        if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
            text.append('\n');
        }
    }
}
