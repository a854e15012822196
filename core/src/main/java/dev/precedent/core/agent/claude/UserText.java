package dev.precedent.core.agent.claude;

import static java.util.stream.Collectors.partitioningBy;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Title;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Separates the user's words from the text that Claude Code adds to them. */
final class UserText {
    static final String PLAN = "Implement the following plan:";
    static final String SUMMARY = "This session is being continued from a previous conversation";

    private static final List<String> MACHINE_TAGS = List.of(
            "tick",
            "fetched-web-content",
            "mcp-resource-update",
            "mcp-polling-update",
            "fork-boilerplate",
            "untrusted-widget-state",
            "remote-review");
    private static final List<String> COMMAND_TAGS =
            List.of("command-name", "command-message", "command-args", "command-contents", "skill-format");

    /** Matches the start of a message that is entirely injected. */
    private static final Pattern MACHINE_MESSAGE = Pattern.compile(
            "(?:Stop|SubagentStop|TeammateIdle|TaskCreated|TaskCompleted) hook feedback:|\\[SYSTEM NOTIFICATION|\\[SCHEDULED TASK|\\[Your previous response had no visible"
                    + "|A session-scoped Stop hook|Output token limit hit\\.|The PermissionDenied hook|Base directory for this skill:|# Autonomous loop|<<autonomous-loop"
                    + "|The \\S+ plugin sent a message|\\d+ background agents were stopped by the user|(?:Continue from where you left off|Tool loaded)\\.\\s*$");

    /** Matches one injected line, which the user's words may follow. */
    private static final Pattern MACHINE_LINE = Pattern.compile(
            "\\s*+(?:\\[Request interrupted by user[^\\]\\n]*]|Caveat: The messages below were.*|The user sent a new message while you were working:"
                    + "|Read the output file to retrieve the result:.*|Full transcript available at:.*)");

    private static final Pattern PASTE_TAG = Pattern.compile("</?(?:pasted_content|user-memory-input)[^>\\n]*>\\n?");
    private static final String OPEN_COMMAND = "shell escape";

    private UserText() {}

    /** @param typed whether the record is marked as typed by the user, which overrides its wording */
    static String typedWords(String text, boolean typed, EventCollector events) {
        String rest = MachineText.strip(text, MACHINE_TAGS, events);
        for (Matcher line = MACHINE_LINE.matcher(rest); line.lookingAt(); line = MACHINE_LINE.matcher(rest)) {
            events.injected(line.group());
            rest = rest.substring(line.end());
        }
        if (!typed && isMachineMessage(rest)) {
            events.injected(rest);
            return "";
        }
        if (rest.startsWith(PLAN)) {
            events.title(
                    rest.substring(PLAN.length())
                            .replaceFirst("^[#\\s]+", "")
                            .lines()
                            .findFirst()
                            .orElse(""),
                    Title.Origin.FIRST_PROMPT);
        }
        return rest.indexOf('<') < 0 ? rest : PASTE_TAG.matcher(rest).replaceAll("");
    }

    /** Emits the blocks that are entirely injected, where a message has others too, and returns the rest. */
    static List<String> withoutMachineBlocks(List<String> blocks, EventCollector events) {
        if (blocks.size() == 1) {
            return blocks;
        }
        Map<Boolean, List<String>> injected = blocks.stream().collect(partitioningBy(UserText::isMachineMessage));
        injected.getOrDefault(true, List.of()).forEach(events::injected);
        return injected.getOrDefault(false, List.of());
    }

    private static boolean isMachineMessage(String text) {
        return MACHINE_MESSAGE.matcher(text.stripLeading()).lookingAt();
    }

    static boolean isFromChannel(String text) {
        return (text.startsWith("<channel source=") || text.startsWith("A message arrived from "))
                && text.contains("</channel>");
    }

    static String channelMessages(String text, EventCollector events) {
        StringJoiner messages = new StringJoiner("\n");
        String rest = Markup.remove(text, "channel", element -> messages.add(Markup.content(element)));
        if (rest.length() == text.length()) {
            return MachineText.strip(text, MACHINE_TAGS, events);
        }
        events.injected(rest);
        return messages.toString();
    }

    /** Reads a slash command and returns the remaining text. It is passed to {@code typed} if it has arguments or is sent
     * to the model. Such a command is recorded with its message first, and a local one, such as {@code /model}, with its name first. */
    static String slashCommand(String text, Consumer<String> typed, AdapterState state, EventCollector events) {
        String rest = text;
        Map<String, String> parts = new HashMap<>();
        for (String tag : text.contains("<command-") ? COMMAND_TAGS : List.<String>of()) {
            rest = Markup.remove(rest, tag, element -> parts.put(tag, Markup.content(element)));
        }
        String name = parts.getOrDefault("command-name", "");
        String arguments = parts.getOrDefault("command-args", "");
        boolean sent =
                name.startsWith("/") && Markup.opensWith(text, "command-message") && !parts.containsKey("skill-format");
        if (sent || !arguments.isEmpty()) {
            typed.accept((name + " " + arguments).strip());
        }
        if (name.equals("/clear")) {
            events.add(new Event.AfterClear());
            Rewinds.reset(state);
        }
        for (String tag : List.of("local-command-stdout", "local-command-stderr")) {
            rest = Markup.remove(rest, tag, element -> events.injected(Markup.content(element)));
        }
        return rest;
    }

    /** Reads a {@code !} command and its output, and returns the remaining text. */
    static String shellEscape(String id, String text, AdapterState state, EventCollector events) {
        if (!text.contains("<bash-")) {
            return text;
        }
        String rest = Markup.remove(text, "bash-input", element -> {
            String command = Markup.content(element);
            state.set(OPEN_COMMAND, id);
            events.command(id, "Bash", command);
        });
        StringJoiner output = new StringJoiner("\n");
        List<Outcome> outcomes = new ArrayList<>();
        for (String tag : List.of("bash-stdout", "bash-stderr")) {
            rest = Markup.remove(rest, tag, element -> output.add(Markup.content(element)));
        }
        rest = Markup.remove(
                rest,
                "bash-exit-code",
                element -> outcomes.add(Outcome.of(Markup.content(element).equals("0"))));
        if (output.length() > 0 || !outcomes.isEmpty()) {
            events.result(state.get(OPEN_COMMAND), output.toString(), outcomes.isEmpty() ? null : outcomes.getFirst());
        }
        return rest;
    }

    static String compactionSummary(String text, EventCollector events) {
        String summary = Markup.remove(text, "system-reminder", events::injected);
        if (summary.stripLeading().startsWith("This session is being continued")) {
            summary = Markup.after(summary.stripLeading(), "\n").strip();
        }
        summary = Markup.before(summary, "\nIf you need specific details from before compaction");
        summary = Markup.before(summary, "\nPlease continue the conversation from where we left");
        return summary.startsWith("Summary:") ? summary.substring("Summary:".length()) : summary;
    }
}
