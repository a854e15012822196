package dev.precedent.core.agent.adapter;

import java.util.List;

/** Separates text that a program injected into a prompt from text that the user typed. */
public final class MachineText {
    /** Surrounds what Precedent puts before the first message of a session that it runs. */
    public static final String CONTEXT_TAG = "precedent-context";

    /** Starts the last paragraph in that element. */
    public static final String CONTEXT_MARKER = "Precedent session ";

    /** Editors, hooks and plugins use the same tags with every agent. */
    private static final List<String> COMMON_TAGS = List.of(
            CONTEXT_TAG,
            "system-reminder",
            "system_reminder",
            "system_notification",
            "hook_context",
            "user-prompt-submit-hook",
            "ide_opened_file",
            "ide_selection",
            "ide_diagnostics",
            "local-command-caveat",
            "local-command-stdout",
            "local-command-stderr");

    private MachineText() {}

    /** Emits the elements with a common or agent-specific tag as boilerplate, and returns the rest. */
    public static String strip(String text, List<String> agentTags, EventCollector events) {
        String rest = text;
        for (List<String> tags : text.indexOf('<') < 0 ? List.<List<String>>of() : List.of(agentTags, COMMON_TAGS)) {
            for (String tag : tags) {
                rest = Markup.remove(rest, tag, events::injected);
            }
        }
        return rest;
    }

    /** Whether a text starts with one of the prefixes, after any whitespace. */
    public static boolean opensWith(String text, List<String> prefixes) {
        return prefixes.stream().anyMatch(text.stripLeading()::startsWith);
    }
}
