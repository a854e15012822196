package dev.precedent.core.agent.vscode;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the parts of a response as they were displayed. */
record DisplayedParts(String id, List<Json> parts) {
    private static final String CALL = "toolInvocationSerialized";
    private static final String THINKING = "thinking";
    private static final Set<String> EDITS = Set.of("textEditGroup", "notebookEditGroup", "externalEdit");
    private static final Set<String> NOTICES =
            Set.of("warning", "info", "systemNotification", "confirmation", "planReview", "questionCarousel");
    /** Reply text, and the parts that hold no history. */
    private static final Set<String> OTHER_KINDS = Set.of("""
            markdownContent markdownVuln inlineReference undoStop codeblockUri prepareToolInvocation progressTaskSerialized \
            progressTask progressMessage voiceProgress mcpServersStarting mcpServersStartingSlow mcpAuthenticationRequired command \
            elicitation elicitationSerialized elicitation2 treeData extensions workspaceEdit hook clearToPreviousToolInvocation \
            multiDiffData pullRequest disabledClaudeHooks autoModeResolution""".split(" ", -1));
    /** The types of {@code isConfirmed} for a call that was denied or skipped. */
    private static final Set<String> NOT_RUN = Set.of("0", "5");

    /** The earliest versions have one part instead of a list. */
    DisplayedParts(String id, Json response) {
        this(id, response.isArray() ? response.items() : List.of(response));
    }

    void read(MessageEvents message) {
        StringBuilder text = new StringBuilder();
        for (Json part : parts) {
            text.append(words(part));
            String kind = part.text("kind");
            if (kind.equals(THINKING) || kind.equals(CALL) || EDITS.contains(kind)) {
                message.reply(withoutEmptyFences(text.toString()));
                text.setLength(0);
            }
            if (kind.equals(THINKING)) {
                message.thinking(PlainText.ofParts(part.get("value")));
            } else if (kind.equals(CALL)) {
                call(part, message);
            } else if (EDITS.contains(kind)) {
                edit(part, message);
            }
        }
        message.reply(withoutEmptyFences(text.toString()));
    }

    void readThinking(MessageEvents message) {
        ofKinds(Set.of(THINKING)).forEach(part -> message.thinking(PlainText.ofParts(part.get("value"))));
    }

    void readEditsExcept(Set<String> fileNames, MessageEvents message) {
        ofKinds(EDITS)
                .filter(part -> !fileNames.contains(RecordedPaths.lastName(path(part))))
                .forEach(part -> edit(part, message));
    }

    /** Adds what the editor itself said, and the parts of unknown kinds. */
    void readNotices(EventCollector events) {
        for (Json part : parts) {
            String kind = part.text("kind");
            if (NOTICES.contains(kind)) {
                events.injected(PlainText.ofStrings(part.only("title", "message", "content", "questions")));
            } else if (!Set.of("", CALL, THINKING).contains(kind)
                    && !EDITS.contains(kind)
                    && !OTHER_KINDS.contains(kind)) {
                events.unknown("response/" + kind, part);
            }
        }
    }

    String text() {
        return withoutEmptyFences(parts.stream().map(DisplayedParts::words).collect(joining()));
    }

    List<Json> calls(boolean bySubagent) {
        return ofKinds(Set.of(CALL))
                .filter(call -> call.get("subAgentInvocationId").exists() == bySubagent)
                .toList();
    }

    private Stream<Json> ofKinds(Set<String> kinds) {
        return parts.stream().filter(part -> kinds.contains(part.text("kind")));
    }

    /** The text after the last call or edit. */
    String closingText() {
        List<Json> last = parts.reversed().stream()
                .takeWhile(part -> !part.get("kind").is(CALL) && !EDITS.contains(part.text("kind")))
                .toList();
        return new DisplayedParts(id, last.reversed()).text();
    }

    /** An edit is displayed between two fences of its own. */
    private static String withoutEmptyFences(String text) {
        String rest = text.replaceAll("(?m)^(`{3,})\\w*\\s+\\1$", "");
        return rest.lines().filter(line -> line.startsWith("```")).count() % 2 == 0
                ? rest
                : rest.replaceAll("\\A\\s*`{3,}\\n|`{3,}\\w*\\s*\\z", "");
    }

    private static String words(Json part) {
        Json reference = part.get("inlineReference");
        return switch (part.text("kind")) {
            case "" -> part.get("value").or(part).text();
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

    static void call(Json call, MessageEvents message) {
        Json shown = call.get("invocationMessage");
        message.call(
                call.text("toolCallId"),
                call.text("toolId"),
                command(call).exists()
                        ? Json.MISSING.with("command", command(call))
                        : call.get("resultDetails", "input")
                                .or(shown.get("value"))
                                .or(shown));
        if (call.get("isComplete").isTrue()) {
            message.result(call.text("toolCallId"), output(call), hasFailed(call));
        }
    }

    static Json command(Json call) {
        return call.get("toolSpecificData", "commandLine", "original").or(call.get("toolSpecificData", "command"));
    }

    static String output(Json call) {
        return call.get("toolSpecificData", "terminalCommandOutput").text("text")
                + PlainText.ofStrings(call.get("resultDetails", "output"));
    }

    static boolean hasFailed(Json call) {
        return call.get("isConfirmed").isFalse()
                || NOT_RUN.contains(call.get("isConfirmed").text("type"))
                || call.get("resultDetails", "isError").isTrue()
                || call.get("toolSpecificData", "terminalCommandState").number("exitCode") != 0;
    }

    /** A remote file's {@code fsPath} has this system's separators, and a Windows file's {@code path} a slash before its drive. */
    private static String path(Json edit) {
        Json uri = edit.get("uri");
        return (uri.get("scheme").is("file") ? uri.any("fsPath", "path") : uri.any("path", "fsPath"))
                .text()
                .replaceFirst("^/(?=[A-Za-z]:)", "");
    }

    private void edit(Json group, MessageEvents message) {
        String text = group.get("edits").items().stream()
                .flatMap(edits -> edits.items().stream())
                .map(edit -> edit.text("text"))
                .collect(joining("\n"));
        String callId = id + " " + Hashes.of(path(group), text);
        message.call(
                callId, "edit", Json.MISSING.with("path", Json.of(path(group))).with("new_text", Json.of(text)));
        message.result(callId, "", false);
    }
}
