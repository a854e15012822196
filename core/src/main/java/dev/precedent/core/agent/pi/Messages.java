package dev.precedent.core.agent.pi;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.ShellCalls;
import dev.precedent.core.agent.adapter.ToolDescriptions;
import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads pi's messages. */
final class Messages {
    private static final Pattern MCP_TOOL = Pattern.compile("\\bmcp__\\w+");

    private Messages() {}

    static void read(String id, Json message, boolean subagent, EventCollector events) {
        String text = PlainText.ofParts(message.get("content"));
        switch (message.text("role")) {
            case "user" ->
                events.prompt(new Event.Text(id, MachineText.strip(text, List.of("skill", "file"), events)), subagent);
            case "assistant" -> reply(id, message, events);
            case "toolResult" -> result(id, message, text, events);
            case "compactionSummary" -> events.summary("compaction", id, message.text("summary"));
            case "branchSummary" -> events.summary("recap", id, message.text("summary"));
            case "bashExecution" -> {
                events.command(id, "bash", message.text("command"));
                events.result(
                        id,
                        message.text("output"),
                        message.get("exitCode").isNumber() ? Outcome.of(message.number("exitCode") == 0) : null);
            }
            case "system", "custom", "hookMessage" ->
                events.injected(text + "\n" + PlainText.ofStrings(message.get("sections")));
            default -> events.unknown("message/" + message.text("role"));
        }
    }

    private static void result(String id, Json message, String text, EventCollector events) {
        String callId = message.text("toolCallId");
        // The calls that a script made are recorded only here.
        for (Json call : message.get("nestedCalls")
                .get("calls")
                .or(message.get("nestedCalls"))
                .items()) {
            ToolUse tool = ToolDescriptions.of(call.text("name"), call.get("arguments"));
            tool.commands().forEach(command -> events.add(new Event.CallCommand(callId, command)));
            events.add(new Event.CallUpdate(callId, null, call.get("status").is("ok") ? tool.targets() : List.of()));
        }
        events.result(callId, text, Outcome.of(!message.get("isError").isTrue()));
        Json usage = message.get("usage");
        if (usage.isObject()) {
            Json cost = usage.get("cost").get("total");
            events.add(new Event.TokenUsage(id + callId, tokens(usage), Event.TokenUsage.costIn(cost), "", false)
                    .as(Usage.Basis.DELEGATED));
        }
    }

    private static void reply(String id, Json message, EventCollector events) {
        events.usingModel(message.text("model"));
        Json usage = message.get("usage");
        Tokens tokens = tokens(usage);
        events.usage(
                id,
                tokens,
                usage.get("cost").get("total"),
                new Billing(tokens.prompt(), usage.number("cacheWrite1h"), Billing.Tier.STANDARD));
        events.injected(message.text("errorMessage"));
        events.say(Role.ASSISTANT, id, message.text("content"));
        for (Json block : message.get("content").items()) {
            switch (block.text("type")) {
                case "text" -> events.say(Role.ASSISTANT, id, block.text("text"));
                case "thinking" -> events.say(Role.THINKING, id, block.text("thinking"));
                case "toolCall" -> {
                    String name = block.text("name");
                    String arguments = PlainText.ofArguments(block.get("arguments"));
                    events.call(
                            block.text("id"),
                            name.equals("codemode")
                                    ? script(arguments)
                                    : ToolDescriptions.of(name, block.get("arguments")),
                            arguments);
                }
                case "image" -> {}
                default -> events.unknown("assistant/" + block.text("type"), block);
            }
        }
    }

    /** MCP tools are called from a script, so the call is labelled with the tool names in it. */
    private static ToolUse script(String source) {
        Stream<String> called = MCP_TOOL.matcher(source).results().map(MatchResult::group);
        return ShellCalls.inScript(ToolUse.of("codemode", null), source)
                .withLabels(Stream.concat(Stream.of(ToolKind.MCP.label()), called)
                        .distinct()
                        .toList());
    }

    static Tokens tokens(Json usage) {
        return new Tokens(
                usage.number("input"),
                usage.number("output"),
                usage.number("cacheRead"),
                usage.number("cacheWrite"),
                usage.number("reasoning"));
    }
}
