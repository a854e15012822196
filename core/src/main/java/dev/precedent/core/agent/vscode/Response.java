package dev.precedent.core.agent.vscode;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a response. It is recorded as it was displayed and, once it has ended, as the model gave it, with other ids. Only the
 * second has the calls' arguments, so it replaces the first.
 */
record Response(String id, Json data, AdapterState state) {
    private static final Set<String> BOOKKEEPING = Set.of(
            "undoStop",
            "codeblockUri",
            "prepareToolInvocation",
            "progressTaskSerialized",
            "progressTask",
            "progressMessage",
            "mcpServersStarting",
            "confirmation",
            "command",
            "warning",
            "info",
            "elicitation",
            "elicitationSerialized",
            "elicitation2",
            "treeData",
            "extensions",
            "notebookEditGroup",
            "workspaceEdit",
            "hook",
            "clearToPreviousToolInvocation",
            "multiDiffData",
            "pullRequest",
            "disabledClaudeHooks");
    private static final Pattern FAILURE = Pattern.compile(
            "\\s*(?:ERROR\\b|Error:|The user (?:chose to skip|cancel)|String replacement failed|Applying patch failed)");

    void read(EventCollector events) {
        Json result = data.get("result");
        Json metadata = result.get("metadata");
        events.at(Timestamps.parse(data.get("completedAt")));
        events.add(new Event.Retract(id));
        if (!result.exists()) {
            events.add(new Event.Provisional(
                    id, EventCollector.of(out -> displayed(new MessageEvents(id, true, state, out), out)), true));
            return;
        }
        MessageEvents message = new MessageEvents(id, true, state, events);
        events.injected(PlainText.ofParts(metadata.get("renderedGlobalContext")));
        if (metadata.get("toolCallRounds").items().stream()
                .anyMatch(round -> !round.get("toolCalls").items().isEmpty())) {
            rounds(metadata, message);
        } else {
            displayed(message, events);
        }
        events.injected(result.get("errorDetails").text("message"));
        message.compaction(metadata.get("summary").text("text"));
        Json usage = result.get("usage").or(metadata);
        Tokens tokens = new Tokens(
                usage.number("promptTokens"),
                usage.any("completionTokens", "outputTokens")
                        .or(data.get("completionTokens"))
                        .number(),
                0,
                0,
                0);
        if (tokens.total() > 0) {
            // Only the last round is counted.
            events.add(new Event.TokenUsage(id, tokens, null, "", true)
                    .as(metadata.get("toolCallRounds").items().size() > 1 ? Usage.Basis.PARTIAL : Usage.Basis.WHOLE));
        }
    }

    private void rounds(Json metadata, MessageEvents message) {
        List<Json> rounds = metadata.get("toolCallRounds").items();
        if (rounds.stream().noneMatch(round -> round.get("thinking").exists())) {
            parts("thinking").forEach(part -> message.thinking(PlainText.ofParts(part.get("value"))));
        }
        for (Json round : rounds) {
            message.thinking(PlainText.ofParts(round.get("thinking", "text")));
            message.reply(round.text("response"));
            for (Json call : round.get("toolCalls").items()) {
                message.call(call.text("id"), call.text("name"), call.get("arguments"));
                Json result = metadata.get("toolCallResults", call.text("id"));
                String output = result.get("content").items().stream()
                        .map(part -> leaves(part.get("value")))
                        .collect(joining("\n"));
                if (result.exists()) {
                    message.result(
                            call.text("id"),
                            output,
                            FAILURE.matcher(output).lookingAt()
                                    || hasFailed(call.get("arguments").decoded().text("command")));
                }
            }
        }
        if (rounds.stream().allMatch(round -> round.text("response").isBlank())) {
            message.reply(
                    data.get("response").items().stream().map(Response::words).collect(joining()));
        }
    }

    private Stream<Json> parts(String kind) {
        return data.get("response").items().stream()
                .filter(part -> part.get("kind").is(kind));
    }

    /** Only the displayed call has a command's exit code. */
    private boolean hasFailed(String command) {
        return parts("toolInvocationSerialized")
                .map(call -> call.get("toolSpecificData"))
                .anyMatch(shell -> shell.get("commandLine", "original").is(command)
                        && shell.get("terminalCommandState").number("exitCode") != 0);
    }

    private static String leaves(Json node) {
        return node.isString()
                ? node.text()
                : node.get("node").exists()
                        ? leaves(node.get("node"))
                        : (node.get("lineBreakBefore").isTrue() ? "\n" : "")
                                + node.text("text")
                                + node.get("children").items().stream()
                                        .map(Response::leaves)
                                        .collect(joining());
    }

    private void displayed(MessageEvents message, EventCollector events) {
        StringBuilder text = new StringBuilder();
        for (Json part : data.get("response").items()) {
            text.append(words(part));
            String kind = part.text("kind");
            if (Set.of("thinking", "toolInvocationSerialized", "textEditGroup").contains(kind)) {
                message.reply(withoutEmptyFences(text));
                text.setLength(0);
            }
            switch (kind) {
                case "", "markdownContent", "markdownVuln", "inlineReference" -> {}
                case "thinking" -> message.thinking(PlainText.ofParts(part.get("value")));
                case "toolInvocationSerialized" -> displayedCall(part, message);
                case "textEditGroup" -> edit(part, message);
                default -> {
                    if (!BOOKKEEPING.contains(kind)) {
                        events.unknown("response/" + kind, part);
                    }
                }
            }
        }
        message.reply(withoutEmptyFences(text));
    }

    /** An edit is displayed between two fences of its own. */
    private static String withoutEmptyFences(StringBuilder text) {
        return text.toString().lines().filter(line -> line.startsWith("```")).count() % 2 == 0
                ? text.toString().replaceAll("(?m)^`{3,}\\w*\\s+`{3,}$", "")
                : text.toString().replaceAll("\\A\\s*`{3,}\\n|`{3,}\\w*\\s*\\z", "");
    }

    private static String words(Json part) {
        Json reference = part.get("inlineReference");
        return switch (part.text("kind")) {
            case "" -> part.text("value");
            case "markdownContent", "markdownVuln" -> part.get("content").text("value");
            case "inlineReference" ->
                "`"
                        + part.get("name")
                                .or(reference.get("name"))
                                .or(Json.of(RecordedPaths.lastName(
                                        reference.get("uri").or(reference).text("path"))))
                                .text()
                        + "`";
            default -> "";
        };
    }

    private static void displayedCall(Json call, MessageEvents message) {
        Json specific = call.get("toolSpecificData");
        Json command = specific.get("commandLine", "original").or(specific.get("command"));
        Json shown = call.get("invocationMessage");
        message.call(
                call.text("toolCallId"),
                call.text("toolId"),
                command.exists()
                        ? Json.MISSING.with("command", command)
                        : call.get("resultDetails", "input")
                                .or(shown.get("value"))
                                .or(shown));
        if (call.get("isComplete").isTrue()) {
            message.result(
                    call.text("toolCallId"),
                    specific.get("terminalCommandOutput").text("text")
                            + PlainText.ofStrings(call.get("resultDetails", "output")),
                    call.get("isConfirmed").isFalse()
                            || call.get("resultDetails", "isError").isTrue()
                            || specific.get("terminalCommandState").number("exitCode") != 0);
        }
    }

    private void edit(Json group, MessageEvents message) {
        Json path = group.get("uri").any("fsPath", "path");
        String text = group.get("edits").items().stream()
                .flatMap(edits -> edits.items().stream())
                .map(edit -> edit.text("text"))
                .collect(joining("\n"));
        String callId = id + " " + Hashes.of(path.text(), text);
        message.call(callId, "edit", Json.MISSING.with("path", path).with("new_text", Json.of(text)));
        message.result(callId, "", false);
    }
}
