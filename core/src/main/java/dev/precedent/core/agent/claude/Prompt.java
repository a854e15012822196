package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Classifies text sent in the user role: by its record's fields if possible, else by its wording. */
record Prompt(Message message, AdapterState state, EventCollector events) {
    private static final String NOTIFICATION = "task-notification";
    private static final Set<String> AGENT_ORIGINS = Set.of("peer", "coordinator");
    private static final Set<String> MACHINE_ORIGINS =
            Set.of("observer", "observer-activity", "auto-continuation", "plugin");
    private static final List<String> PEER_TAGS =
            List.of("teammate-message", "agent-message", "cross-session-message", "coordinator-relay");
    private static final List<String> PEER_PREFIXES = List.of(
            "Another Claude session sent a message", "A peer session sent a message", "The coordinator sent a message");

    /** Returns whether the user typed any of it. {@code envelope} holds the fields that give its origin. */
    boolean read(String text, Json envelope) {
        Json origin = envelope.get("origin");
        String kind = origin.text("kind");
        if (kind.equals("channel") || (kind.isEmpty() && UserText.isFromChannel(text))) {
            return say(UserText.channelMessages(text, events));
        }
        if (AGENT_ORIGINS.contains(kind)) {
            Tools.peerMessage(message.id(), origin.get("body").exists() ? origin.text("body") : text, events);
            return false;
        }
        boolean notification =
                kind.equals(NOTIFICATION) || envelope.get("commandMode").is(NOTIFICATION);
        String rest = notification || Markup.opensWith(text, NOTIFICATION) ? stripNotifications(text) : text;
        boolean injected = envelope.get("isMeta").isTrue()
                || envelope.get("promptSource").is("system")
                || MACHINE_ORIGINS.contains(kind);
        if (notification || (injected && !rest.startsWith(UserText.PLAN))) {
            events.injected(rest);
            return false;
        }
        rest = UserText.shellEscape(message.id(), stripPeerMessages(rest), state, events);
        List<String> typed = new ArrayList<>();
        rest = UserText.slashCommand(rest, typed::add, state, events);
        typed.add(UserText.typedWords(rest, kind.equals("human"), events));
        return say(String.join("\n", typed));
    }

    /** Where the tags are missing, or a task's result quotes them, the whole text is one notification. */
    private String stripNotifications(String text) {
        List<String> notifications = new ArrayList<>();
        String rest = Markup.remove(text, NOTIFICATION, notifications::add);
        if (notifications.isEmpty() || rest.contains("</" + NOTIFICATION + ">")) {
            Tools.notification(message.id(), text, events);
            return "";
        }
        notifications.forEach(element -> Tools.notification(message.id(), element, events));
        return rest;
    }

    private String stripPeerMessages(String text) {
        String rest = text;
        for (String tag : text.indexOf('<') < 0 ? List.<String>of() : PEER_TAGS) {
            rest = Markup.remove(rest, tag, element -> {
                String body = Markup.content(element);
                if (JsonReader.parse(body)
                        .filter(json -> json.get("type").is("idle_notification"))
                        .isPresent()) {
                    events.injected(element);
                } else {
                    Tools.peerMessage(message.id(), body, events);
                }
            });
        }
        if (MachineText.opensWith(rest, PEER_PREFIXES)) {
            if (rest.length() < text.length()) {
                events.injected(rest);
            } else {
                Tools.peerMessage(message.id(), rest, events);
            }
            return "";
        }
        return rest;
    }

    private boolean say(String typed) {
        Event.Text text = new Event.Text(message.id(), typed);
        if (message.sidechain()) {
            events.unpaired(
                    Role.TOOL_CALL,
                    Tools.SUBAGENT,
                    message.isFork() ? text : Tools.asTask(text, message.session(), typed));
            return false;
        }
        events.say(Role.USER, text);
        return !typed.isBlank();
    }
}
