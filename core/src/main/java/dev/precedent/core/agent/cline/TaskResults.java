package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the tools' results in what a task sent to the model, where they are often plain text under a header. Each is an object
 * with a {@code tool}, a {@code text}, and perhaps an {@code id} and {@code failed}.
 */
final class TaskResults {
    private static final String HEADER = "\\[([a-z]+(?:_[a-z]+)+|condense|skill)(?: .{0,20000}?)?] Result:\\s*";
    private static final String CONTEXT =
            "(?:# task_progress [A-Z]|# TODO LIST (?:UPDATE|CREATION|RECOMMENDED)|# Todo List \\(Optional"
                    + "|\\[TASK RESUMPTION]|New instructions for task continuation)";
    private static final Pattern RESULT = Pattern.compile("(?s)" + HEADER);
    private static final Pattern CONTEXT_BLOCK =
            Pattern.compile("\\s*(?:" + EnvironmentDetails.START + "|" + CONTEXT + ")");
    private static final Pattern BLOCK_START = Pattern.compile("(?s)\\n\\n(?=" + HEADER + "|" + CONTEXT + ")");
    private static final Pattern TYPED = Pattern.compile("(?s)<(task|feedback|user_message|answer)>(.*?)</\\1>");
    private static final Pattern ANSWER = Pattern.compile("\\s*(?:The user |<(?:feedback|user_message|answer)>)");
    private static final Pattern APPROVAL =
            Pattern.compile("(?s)The user (?:approved|provided the following).*</feedback>\\s*");
    private static final Pattern FAILURE = Pattern.compile(
            "\\s*(?:The tool execution failed|The user denied|Unable to apply diff|Skipping tool|Task was interrupted|<error"
                    + "|Command executed in .* was not successful|\\{\"status\":\"(?:error|denied))");

    private TaskResults() {}

    /** Reads a displayed request, which has the same blocks as the message, joined by empty lines. */
    static List<Json> inRequest(String request) {
        String blocks = Markup.before(request, EnvironmentDetails.START).replaceFirst("\n\nLoading\\.\\.\\.$", "");
        return in(Json.array(BLOCK_START.splitAsStream(blocks).map(Json::of).toList()));
    }

    /** Reads a message's content. */
    static List<Json> in(Json content) {
        List<Json> results = new ArrayList<>();
        boolean continues = false;
        for (Json block : blocks(content)) {
            boolean typed = block.get("type").is("tool_result");
            String text = PlainText.ofParts(typed ? block.get("content") : block);
            Matcher header = RESULT.matcher(text);
            boolean headed = header.lookingAt();
            if (typed || headed) {
                results.add(Json.MISSING
                        .with("tool", Json.of(headed ? header.group(1) : ""))
                        .with("id", block.get("tool_use_id"))
                        .with("failed", block.get("is_error"))
                        .with(
                                "text",
                                Json.of(text.substring(headed ? header.end() : 0)
                                        .strip())));
                continues = !typed;
            } else if (continues && !isContext(text)) {
                Json last = results.removeLast();
                results.add(last.with("text", Json.of((last.text("text") + "\n" + text).strip())));
            } else {
                continues = false;
            }
        }
        return results;
    }

    static List<Json> blocks(Json content) {
        return content.isArray() ? content.items() : List.of(content);
    }

    static boolean isContext(String block) {
        return CONTEXT_BLOCK.matcher(block).lookingAt();
    }

    /** Whether it only passes on the words with which the user allowed a call. The call's own result follows. */
    static boolean isApproval(Json result) {
        return APPROVAL.matcher(result.text("text")).matches();
    }

    static boolean failed(Json result) {
        return result.get("failed").isTrue()
                || FAILURE.matcher(result.text("text")).lookingAt();
    }

    /** The text without what the user typed. */
    static String output(Json result) {
        return isAnswer(result) ? withoutTyped(result.text("text")) : result.text("text");
    }

    /** Whether it is the user's answer. A file that was read may have the same tags. */
    static boolean isAnswer(Json result) {
        return ANSWER.matcher(result.text("text")).lookingAt();
    }

    static List<String> typed(String text) {
        return TYPED.matcher(text).results().map(found -> found.group(2)).toList();
    }

    static String withoutTyped(String text) {
        return TYPED.matcher(text).replaceAll("");
    }
}
