package dev.precedent.core.adapter.claude;

import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Markup;
import dev.precedent.core.adapter.State;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.List;
import java.util.regex.Pattern;

/** Separates a person's words from what Claude Code wraps around them. */
final class Prompts {
    private static final List<String> INJECTED_TAGS = List.of(
            "system-reminder",
            "ide_opened_file",
            "ide_selection",
            "ide_diagnostics",
            "local-command-caveat",
            "user-prompt-submit-hook");
    private static final Pattern PASTE_TAG = Pattern.compile("</?pasted_content[^>\\n]*>\\n?");
    private static final String PLAN = "Implement the following plan:";
    private static final String OPEN_COMMAND = "shell escape";

    private Prompts() {}

    static String typedWords(String text, Events events) {
        if (text.startsWith("[Request interrupted by user") || text.startsWith("Caveat: The messages below were")) {
            events.injected(text);
            return "";
        }
        if (text.startsWith(PLAN)) {
            events.title(
                    text.substring(PLAN.length())
                            .replaceFirst("^[#\\s]+", "")
                            .lines()
                            .findFirst()
                            .orElse(""),
                    Title.Origin.FIRST_PROMPT);
        }
        String rest = text;
        for (String tag : INJECTED_TAGS) {
            rest = Markup.remove(rest, tag, events::injected);
        }
        return rest.contains("<pasted_content") ? PASTE_TAG.matcher(rest).replaceAll("") : rest;
    }

    /** Only a command's arguments are a person's words; its name is kept with them, for sense. */
    static void slashCommand(String id, String text, Events events) {
        String arguments = Markup.inside(text, "command-args");
        if (!arguments.isEmpty()) {
            events.say(Role.USER, id, Markup.inside(text, "command-name") + " " + arguments);
        }
        events.injected(Markup.inside(text, "local-command-stdout"));
        events.injected(Markup.inside(text, "local-command-stderr"));
    }

    /** Reads a {@code !} command or its output, and tells whether the text was one. */
    static boolean shellEscape(String id, String text, State state, Events events) {
        if (Markup.opensWith(text, "bash-input")) {
            state.set(OPEN_COMMAND, id);
            events.call(
                    id,
                    ToolUse.of("Bash", ToolKind.SHELL).running(Markup.inside(text, "bash-input")),
                    Markup.inside(text, "bash-input"));
            return true;
        }
        if (Markup.opensWith(text, "bash-stdout", "bash-stderr")) {
            String output = Markup.inside(text, "bash-stdout") + "\n" + Markup.inside(text, "bash-stderr");
            events.result(state.get(OPEN_COMMAND), output, null);
            return true;
        }
        return false;
    }

    static String compactionSummary(String text, Events events) {
        String summary = Markup.remove(text, "system-reminder", events::injected);
        if (summary.startsWith("This session is being continued")) {
            summary = Markup.after(summary, "\n").strip();
        }
        summary = Markup.before(summary, "\nIf you need specific details from before compaction");
        summary = Markup.before(summary, "\nPlease continue the conversation from where we left");
        return summary.startsWith("Summary:") ? summary.substring("Summary:".length()) : summary;
    }
}
