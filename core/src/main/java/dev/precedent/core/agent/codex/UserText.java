package dev.precedent.core.agent.codex;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Separates the user's words from the other text that Codex sends in the user role. */
record UserText(Turn turn, EventCollector events) {
    private static final List<String> MACHINE_TAGS = List.of(
            "environment_context",
            "user_instructions",
            "skill",
            "recommended_plugins",
            "turn_aborted",
            "permissions",
            "hook_prompt",
            "goal_context",
            "codex_internal_context",
            "user_action",
            "INSTRUCTIONS",
            "agent_message_board_notification",
            "heartbeat",
            "side_conversation",
            "user_verification_notice",
            "in-app-browser-context");

    private static final List<String> MACHINE_PREFIXES = List.of(
            "<external_",
            "<permissions instructions>",
            "Warning: The maximum number of unified exec",
            "Warning: apply_patch was requested via",
            "Warning: Your account was flagged",
            "Side conversation boundary.",
            "Generate a file named AGENTS.md that");

    /** What the editor extension and the desktop app put before a request. */
    private static final List<String> CONTEXT_HEADINGS = List.of(
            "# Context from my IDE setup",
            "# Files mentioned by the user",
            "# Files pasted by the user",
            "# Response annotations",
            "# In app browser",
            "# Selected text");

    private static final Pattern REQUEST_HEADING = Pattern.compile("(?m)^## My request(?: for Codex)?:");
    private static final Pattern ATTACHMENT = Pattern.compile("attachments[/\\\\]([0-9a-fA-F-]{36})[/\\\\]");
    private static final Pattern PASTE_HEADING = Pattern.compile("(?m)^## (.+): .*attachments[/\\\\].*\\.txt\\s*$");
    private static final String INSTRUCTIONS = "# AGENTS.md instructions";
    private static final String GOAL = "goal";

    /**
     * Reads one part of a message, and returns the text that the user typed.
     *
     * @param kind the part's kind in the message's metadata; empty in older files
     */
    String typed(String text, String kind) {
        noteAttachments(text);
        if (text.equals("</image>") || (Markup.opensWith(text, "image") && text.endsWith(">"))) {
            return "";
        }
        if (Markup.opensWith(text, "user_shell_command")) {
            Calls.shellEscape(turn.idOf(Json.MISSING, Role.TOOL_CALL), text, events);
        } else if (Markup.opensWith(text, "subagent_notification")) {
            events.unpaired(
                    Role.TOOL_RESULT,
                    Calls.SUBAGENT,
                    new Event.Text(turn.id(), PlainText.unescape(Markup.inside(text, "subagent_notification"))));
        } else if (Markup.opensWith(text, "codex_delegation")) {
            events.unpaired(Role.TOOL_CALL, Calls.SUBAGENT, new Event.Text(turn.id(), Markup.inside(text, "input")));
        } else if (Markup.opensWith(text, "realtime_delegation")) {
            return Markup.inside(text, "input");
        } else if (Markup.opensWith(text, "send_user_message_question_reply")) {
            return answers(Markup.inside(text, "send_user_message_question_reply"));
        } else if (text.startsWith(Items.SUMMARY) && !isTyped(kind)) {
            Items.summary(text, turn, events);
        } else {
            return withoutMachineText(text, kind);
        }
        return "";
    }

    private static boolean isTyped(String kind) {
        return kind.startsWith("user.") && !kind.startsWith("user.goal");
    }

    private String withoutMachineText(String text, String kind) {
        if (Markup.opensWith(text, "environment_context")) {
            events.project(Markup.inside(text, "cwd"));
        } else if (Markup.opensWith(text, "codex_internal_context", "goal_context")) {
            goal(objective(text));
        }
        boolean hasKind = !kind.isEmpty() && !kind.equals("unknown");
        if (isTyped(kind)) {
            return request(MachineText.strip(text, List.of(), events));
        }
        boolean instructions = text.startsWith(INSTRUCTIONS);
        int end = instructions ? text.lastIndexOf("</INSTRUCTIONS>") : -1;
        if (hasKind || (instructions && end < 0) || MachineText.opensWith(text, MACHINE_PREFIXES)) {
            events.injected(text);
            return "";
        }
        int start = instructions ? end + "</INSTRUCTIONS>".length() : 0;
        events.injected(text.substring(0, start));
        String rest = MachineText.strip(text.substring(start), MACHINE_TAGS, events);
        if (Markup.opensWith(rest, MACHINE_TAGS.toArray(String[]::new))) {
            events.injected(rest);
            return "";
        }
        return request(rest);
    }

    /** Strips editor context. A pasted request is in a separate file, so only its first words are returned. */
    private String request(String text) {
        if (!MachineText.opensWith(text, CONTEXT_HEADINGS)) {
            return text;
        }
        MatchResult heading = REQUEST_HEADING
                .matcher(text)
                .results()
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (heading == null
                && !CONTEXT_HEADINGS.contains(
                        text.strip().lines().findFirst().orElse("").replaceFirst(":\\s*$", ""))) {
            return text;
        }
        String context = heading == null ? text : text.substring(0, heading.start());
        String request = heading == null ? "" : text.substring(heading.end());
        events.injected(context);
        return request.isBlank()
                ? PASTE_HEADING
                        .matcher(context)
                        .results()
                        .map(paste -> paste.group(1))
                        .collect(joining("\n"))
                : request;
    }

    /** Skips repeats: a goal is recorded at every turn and status change. A goal that the model set is skipped too. */
    void goal(String objective) {
        long hash = Hashes.of(objective.strip());
        noteAttachments(objective);
        if (!objective.isBlank() && turn.state().number(GOAL) != hash) {
            turn.state().set(GOAL, hash);
            events.prompt(new Event.Text(GOAL, objective), turn.isSubagent());
        }
    }

    static void setByModel(String objective, AdapterState state) {
        state.set(GOAL, Hashes.of(objective.strip()));
    }

    private static String objective(String context) {
        String marker = "User set the goal: ";
        if (context.contains(marker)) {
            return JsonReader.parse("["
                            + Markup.after(context, marker).lines().findFirst().orElse("") + "]")
                    .map(PlainText::ofStrings)
                    .orElse("");
        }
        return (Markup.inside(context, "objective") + Markup.inside(context, "untrusted_objective"))
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }

    private void noteAttachments(String text) {
        if (text.contains("attachments")) {
            ATTACHMENT
                    .matcher(text)
                    .results()
                    .forEach(path -> events.add(new Event.Attached(SourceName.attachment(path.group(1)))));
        }
    }

    private static String answers(String reply) {
        return JsonReader.parse(reply)
                .filter(Json::isArray)
                .map(answers -> answers.items().stream()
                        .map(one -> one.text("question") + " " + PlainText.of(one.get("answer")))
                        .collect(joining("\n")))
                .orElse(reply);
    }
}
