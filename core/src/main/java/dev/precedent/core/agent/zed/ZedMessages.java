package dev.precedent.core.agent.zed;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one message of a thread. A reply holds its calls' results too.
 *
 * @param folders the root folders of the thread's project
 */
record ZedMessages(Row row, List<String> folders, MessageEvents message, EventCollector events) {
    private static final Set<String> PARTS = Set.of("Text", "Thinking", "RedactedThinking", "ToolUse", "Image");
    private static final Pattern DIFF = Pattern.compile("(?s)\\AEdited [^\\n]*:\\n\\n```diff\\n(.*)\\n```");

    /** A command that fails is not flagged as an error. Its output starts in this way. */
    private static final Pattern FAILURE = Pattern.compile(
            "(?s)Command (?:\".*?\" )?(?:failed|timed out|terminated unexpectedly)|The user stopped this command");

    void read() {
        Json data = row.data();
        if (data.get("User").exists()) {
            message.prompt(prompt(data));
            data.get("User", "content")
                    .items()
                    .forEach(part -> events.injected(part.get("Mention").text("content")));
        } else if (data.get("Agent").exists()) {
            data.get("Agent", "content").items().forEach(this::part);
        } else if (data.get("Compaction").exists()) {
            message.compaction(data.get("Compaction").text("Summary"));
        } else if (!data.is("Resume")) {
            events.unknown("message");
        }
    }

    static String prompt(Json data) {
        return data.get("User", "content").items().stream()
                .map(part -> part.text("Text") + mention(part.get("Mention", "uri")))
                .collect(joining());
    }

    /** The name that stood in the prompt. */
    private static String mention(Json uri) {
        Json target = uri.fields().values().stream().findFirst().orElse(uri);
        return uri.exists()
                ? "@"
                        + RecordedPaths.lastName(
                                target.any("name", "abs_path", "url").or(target).text())
                : "";
    }

    private void part(Json part) {
        Json call = part.get("ToolUse");
        message.reply(part.text("Text"));
        message.thinking(part.get("Thinking").text("text"));
        if (call.exists() && !call.get("is_input_complete").isFalse()) {
            call(call, row.data().get("Agent", "tool_results", call.text("id")));
        }
        if (Collections.disjoint(part.fields().keySet(), PARTS)) {
            events.unknown("part", part);
        }
    }

    private void call(Json call, Json result) {
        String id = row.key() + " " + call.text("id");
        Json arguments = call.any("raw_input", "input").decoded();
        Json content = result.get("content");
        String output = (content.isArray() ? content.items() : List.of(content))
                .stream().map(part -> part.get("Text").or(part).text()).collect(joining("\n"));
        ToolUse tool = ToolDescriptions.of(call.text("name"), arguments);
        tool = tool.withTargets(tool.targets().stream().map(this::absolute).toList());
        message.revisableCall(
                id,
                tool,
                tool.targets().isEmpty()
                        ? arguments
                        : withDiff(arguments, tool.targets().getFirst(), result, output));
        if (result.exists()) {
            events.result(
                    id,
                    output,
                    Outcome.of(!result.get("is_error").isTrue()
                            && !(tool.is(ToolKind.SHELL)
                                    && FAILURE.matcher(output).lookingAt())));
        }
    }

    /** A relative path starts with the name of a root folder. */
    private String absolute(String path) {
        for (String folder : folders) {
            String name = RecordedPaths.lastName(folder);
            if (path.startsWith(name + "/") || path.startsWith(name + "\\")) {
                return folder + path.substring(name.length());
            }
        }
        return path;
    }

    /** An edit's arguments may only describe it. Another model then makes the change, which is in the result. */
    private static Json withDiff(Json arguments, String path, Json result, String output) {
        Matcher shown = DIFF.matcher(output);
        String diff = shown.find() ? shown.group(1) : result.get("output").text("diff");
        return diff.isEmpty() || arguments.any("edits", "content").exists()
                ? arguments
                : arguments.with("patch", Json.of("\n--- " + path + "\n+++ " + path + "\n" + diff));
    }
}
