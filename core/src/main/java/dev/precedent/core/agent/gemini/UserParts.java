package dev.precedent.core.agent.gemini;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Separates the user's words from injected text in a user message. No field marks the difference. */
record UserParts(String id, EventCollector events) {
    private static final List<String> MACHINE_TAGS = List.of("session_context", "loaded_context", "background_output");
    private static final List<String> MACHINE_PREFIXES = List.of(
            "System: Please continue",
            "System: Potential loop detected",
            "Here is the user's editor context",
            "Here is a summary of changes in the user's editor context",
            "User has manually exited Plan Mode",
            "You are an AI agent that brings the power of Gemini",
            "You have exceeded the time limit.",
            "You have exceeded the maximum number of turns.",
            "You have stopped calling tools without finishing.",
            "Background execution update:",
            "This is the Gemini CLI. We are setting up the context");

    /** The JSON has no line that starts with a fence, so the first such line ends it. */
    private static final Pattern EDITOR_CONTEXT = Pattern.compile(
            "(?s)\\s*Here is (?:a summary of changes in )?the user's editor context[^\\n]*\\R```json\\R.*?\\R```");

    private static final Pattern SHELL_ESCAPE = Pattern.compile(
            "(?s)I ran the following shell command:\\s*```\\w*\\R(.*?)\\R```\\s*This produced the following result:\\s*```\\R?(.*?)(?:```\\s*)?");

    /** Returns the text that the user typed. */
    String read(Json message) {
        Json content = message.get("content");
        String shown = PlainText.ofParts(message.get("displayContent"));
        StringJoiner typed = new StringJoiner("\n").add(MachineText.strip(shown, MACHINE_TAGS, events));
        boolean attached = !shown.isEmpty();
        for (Json part : content.isArray() ? content.items() : List.of(content)) {
            String text = PlainText.ofParts(part);
            attached |= text.strip().startsWith("--- Content from referenced files");
            if (Markup.opensWith(text, "state_snapshot")) {
                events.compaction(id, Markup.inside(text, "state_snapshot"));
            } else if (attached) {
                events.injected(text.equals(shown) ? "" : text);
            } else {
                typed.add(typedIn(text));
            }
        }
        return typed.toString().strip();
    }

    private String typedIn(String part) {
        Matcher shell = SHELL_ESCAPE.matcher(part);
        if (shell.matches()) {
            events.command(id, "run_shell_command", unescaped(shell.group(1)));
            events.result(id, unescaped(shell.group(2)), null);
            return "";
        }
        if (MachineText.opensWith(part, List.of("User steering update:", "User hints:"))
                && part.contains("<user_input>")) {
            StringJoiner hints = new StringJoiner("\n");
            events.injected(Markup.remove(part, "user_input", hint -> hints.add(Markup.content(hint))));
            return hints.toString();
        }
        String rest = MachineText.strip(part, MACHINE_TAGS, events);
        Matcher editor = EDITOR_CONTEXT.matcher(rest);
        if (editor.lookingAt()) {
            events.injected(editor.group());
            rest = rest.substring(editor.end());
        }
        if (MachineText.opensWith(rest, MACHINE_PREFIXES)
                || rest.strip().equals("Please continue.")
                || Markup.opensWith(rest, "session_context", "loaded_context", "hook_context")) {
            events.injected(rest);
            return "";
        }
        return rest;
    }

    private static String unescaped(String text) {
        return text.replaceAll("\\\\([\\\\`])", "$1");
    }
}
