package dev.precedent.cli.setup;

import dev.precedent.core.agent.connection.HookEvent;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * The hooks in a JSON settings file, where each event lists groups and each group lists handlers. Precedent's handlers
 * have the marker in their command. Only that command is updated, so a matcher or timeout that the user has changed stays.
 *
 * @param shell the value of a handler's field of that name; empty for none
 * @param timeout in the agent's unit
 */
record HookEntries(List<HookEvent> events, String command, String shell, long timeout) implements SettingsEdit {
    private static final String HOOKS = "hooks";

    /** Where one of Precedent's handlers is. */
    private record Handler(
            JsonText.Node groups,
            JsonText.Node group,
            JsonText.Node handlers,
            JsonText.Node node,
            JsonText.Node command) {}

    @Override
    public String apply(String text) {
        JsonText json = JsonText.orEmptyObject(text);
        for (HookEvent event : events.reversed()) {
            // Codex knows an approved hook by its position, so a new group goes last.
            json = find(json, event).isEmpty()
                    ? json.append(List.of(HOOKS, event.name()), group(event))
                    : withCommand(json, event);
        }
        return json.text();
    }

    @Override
    public String remove(String text) {
        if (!text.contains(WholeFile.MARKER)) {
            return text;
        }
        JsonText json = new JsonText(text);
        for (HookEvent event : events) {
            while (!find(json, event).isEmpty()) {
                Handler own = find(json, event).getFirst();
                json = own.handlers().items().size() > 1
                        ? json.remove(own.handlers(), own.node())
                        : json.remove(own.groups(), own.group());
                json = json.removeIfEmpty(List.of(HOOKS, event.name())).removeIfEmpty(List.of(HOOKS));
            }
        }
        return json.text().equals(text) ? text : json.textUnlessEmpty();
    }

    /** An event's entry on one line, with its matcher before the given members. */
    static String entry(HookEvent event, String members) {
        return "{" + (event.matcher().isEmpty() ? "" : "\"matcher\": " + Json.of(event.matcher()) + ", ") + members
                + "}";
    }

    private String group(HookEvent event) {
        return entry(
                event,
                "\"hooks\": [{\"type\": \"command\", \"command\": %s, %s\"timeout\": %s}]"
                        .formatted(
                                Json.of(command),
                                shell.isEmpty() ? "" : "\"shell\": " + Json.of(shell) + ", ",
                                timeout));
    }

    private JsonText withCommand(JsonText json, HookEvent event) {
        JsonText updated = json;
        // From the end, so that the earlier positions stay valid.
        for (Handler own : find(json, event).reversed()) {
            updated = updated.set(own.command(), Json.of(command).toString());
        }
        return updated;
    }

    private static List<Handler> find(JsonText json, HookEvent event) {
        JsonText.Node groups = json.find(List.of(HOOKS, event.name()));
        if (groups == null) {
            return List.of();
        }
        List<Handler> found = new ArrayList<>();
        for (JsonText.Node group : groups.items()) {
            group.member(HOOKS).ifPresent(handlers -> {
                for (JsonText.Node handler : handlers.items()) {
                    handler.member("command")
                            .filter(command -> command.tokens().getFirst().contains(WholeFile.MARKER))
                            .ifPresent(command -> found.add(new Handler(groups, group, handlers, handler, command)));
                }
            });
        }
        return found;
    }
}
