package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.MessageEvents;
import java.util.List;
import java.util.Set;

/** Separates what people and the model wrote from what the editor adds. */
final class EditorText {
    private static final List<String> INSTRUCTIONS = List.of(
            "# System Prompt",
            "# Identity",
            "<identity>",
            "<key_kiro_features>",
            "## Included Rules",
            "You are operating in a workspace");
    private static final Set<String> PLACEHOLDERS = Set.of("On it.", "I will follow these instructions.");

    private EditorText() {}

    static void prompt(String text, MessageEvents message, EventCollector events) {
        if (MachineText.opensWith(text, INSTRUCTIONS)) {
            events.injected(text);
        } else {
            message.prompt(text, "EnvironmentContext", "kiro-ide-message", "steering-reminder");
        }
    }

    static void reply(String text, MessageEvents message) {
        message.reply(PLACEHOLDERS.contains(text.strip()) ? "" : text);
    }
}
