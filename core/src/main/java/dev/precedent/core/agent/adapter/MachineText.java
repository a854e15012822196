package dev.precedent.core.agent.adapter;

import java.util.List;

/** Cuts from a prompt what a program has put into it. */
public final class MachineText {
    /** Editors, hooks and plugins use the same tags with every agent. */
    private static final List<String> COMMON_TAGS = List.of(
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

    /** The person's words. The elements with a common tag or one of the agent's own become boilerplate. */
    public static String cut(String text, List<String> ownTags, EventCollector events) {
        String rest = text;
        for (List<String> tags : text.indexOf('<') < 0 ? List.<List<String>>of() : List.of(ownTags, COMMON_TAGS)) {
            for (String tag : tags) {
                rest = Markup.remove(rest, tag, events::injected);
            }
        }
        return rest;
    }

    /** Whether a text opens with one of the wordings, after any white space. */
    public static boolean opensWith(String text, List<String> wordings) {
        return wordings.stream().anyMatch(text.stripLeading()::startsWith);
    }
}
