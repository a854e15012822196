package dev.precedent.core.agent.web;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads ChatGPT's conversations. Each is a tree, whose other branches are edited prompts and regenerated replies. */
public final class ChatGptAdapter extends ExportAdapter {
    private static final String OPEN_CALL = "open call";
    /** Private-use characters mark citations, and the names of people and things that are shown as links. */
    private static final Pattern CITATION = Pattern.compile("\uE200[^\uE200\uE201]*\uE201|[\uE200-\uE206]");

    private static final Pattern NAME =
            Pattern.compile("\uE200entity\uE202\\[\"[^\"]*\", ?\"([^\"]*)\"[^\uE200\uE201]*\uE201");

    public ChatGptAdapter() {
        super("chatgpt", "mapping", "author", "parent");
    }

    @Override
    String idOf(Json conversation) {
        return conversation.any("conversation_id", "id").text();
    }

    @Override
    void add(SourceName source, Json conversation, RecordSink sink) {
        Rows rows = new Rows(source, conversation.only("title"), sink);
        Map<String, Json> nodes = conversation.get("mapping").fields();
        if (!conversation.get("mapping").isObject()) {
            rows.addUnknown(conversation);
        }
        List<String> order = depthFirst(nodes);
        Set<String> current = new HashSet<>();
        String at = nodes.containsKey(conversation.text("current_node")) || order.isEmpty()
                ? conversation.text("current_node")
                : order.getLast();
        while (nodes.containsKey(at) && current.add(at)) {
            at = nodes.get(at).text("parent");
        }
        for (String id : order) {
            Json message = nodes.getOrDefault(id, Json.MISSING).get("message");
            // Other metadata differs from one export to the next.
            Json data = message.only("create_time", "content", "recipient")
                    .with("author", message.get("author").only("role", "name"))
                    .with(
                            "metadata",
                            message.get("metadata").only("model_slug", "is_visually_hidden_from_conversation"))
                    .with("run_status", message.get("metadata", "aggregate_result", "status"));
            if (message.exists() && current.contains(id)) {
                rows.add(Row.MESSAGE, id, data);
            } else if (message.exists()) {
                rows.addUndone(Row.MESSAGE, id, data);
            }
        }
        rows.finish();
    }

    /** Parents before children, and older branches first. */
    private static List<String> depthFirst(Map<String, Json> nodes) {
        Map<String, List<String>> children = nodes.entrySet().stream()
                .sorted(comparingDouble(
                        node -> node.getValue().get("message", "create_time").decimal()))
                .collect(groupingBy(
                        node -> nodes.containsKey(node.getValue().text("parent"))
                                ? node.getValue().text("parent")
                                : "",
                        mapping(Map.Entry::getKey, toList())));
        Set<String> order = new LinkedHashSet<>();
        Deque<String> pending = new ArrayDeque<>(children.getOrDefault("", List.of()));
        while (!pending.isEmpty()) {
            String id = pending.removeFirst();
            if (order.add(id)) {
                children.getOrDefault(id, List.of()).reversed().forEach(pending::addFirst);
            }
        }
        order.addAll(nodes.keySet());
        return List.copyOf(order);
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        if (row.kind().equals(Row.SESSION)) {
            events.title(data.text("title").replaceFirst("^New chat$", ""), Title.Origin.GENERATED);
            return;
        }
        MessageEvents message = row.message(state, events);
        Json content = data.get("content");
        String type = content.text("content_type");
        String role = data.get("author").text("role");
        String text = text(content);
        events.at(Timestamps.parse(data.get("create_time")));
        events.usingModel(data.get("metadata").text("model_slug"));
        if (role.equals("tool")) {
            result(row, state.get(OPEN_CALL), message, events);
            state.set(OPEN_CALL, "");
        } else if (role.equals("system")
                || type.endsWith("_editable_context")
                || data.get("metadata", "is_visually_hidden_from_conversation").isTrue()) {
            events.injected(text);
        } else if (role.equals("user")) {
            state.set(OPEN_CALL, "");
            message.prompt(text);
        } else if (!role.equals("assistant")) {
            events.unknown("message/" + role);
        } else if (!Set.of("", "all").contains(data.text("recipient"))) {
            String name = data.text("recipient");
            state.set(OPEN_CALL, row.key());
            message.call(
                    row.key(),
                    ToolUse.of(name, name.matches("(?:web|browser)\\b.*") ? ToolKind.WEB : null),
                    Json.of(text).decoded());
        } else if (type.equals("thoughts")) {
            message.thinking(text);
        } else if (!type.equals("reasoning_recap")) {
            message.reply(text);
        }
    }

    private static void result(Row row, String callId, MessageEvents message, EventCollector events) {
        Json data = row.data();
        String tool = data.get("author").text("name");
        String text = text(data.get("content"));
        // Early reasoning models recorded their thinking as a tool with an opaque name.
        if (tool.equals("a8km123")) {
            message.thinking(text);
        } else if (callId.isEmpty()) {
            events.unpaired(Role.TOOL_RESULT, ToolUse.of(tool, null), new Event.Text(row.key(), text));
        } else {
            message.result(
                    callId,
                    text,
                    data.get("content", "content_type").is("system_error")
                            || data.text("run_status").startsWith("failed"));
        }
    }

    private static String text(Json content) {
        String text;
        if (content.get("parts").exists()) {
            text = PlainText.ofParts(content.get("parts"));
        } else if (content.get("thoughts").exists()) {
            text = content.get("thoughts").items().stream()
                    .map(thought -> thought.any("content", "summary").text())
                    .collect(joining("\n\n"));
        } else {
            text = PlainText.ofStrings(
                    content.get("text").exists()
                            ? content.only("text", "title", "url")
                            : content.without("content_type", "language"));
        }
        return CITATION.matcher(NAME.matcher(text).replaceAll("$1")).replaceAll("");
    }
}
