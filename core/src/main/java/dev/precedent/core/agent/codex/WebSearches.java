package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.util.List;

/** Reads web searches, which are calls without a result. */
final class WebSearches {
    private static final ToolUse WEB_SEARCH = ToolUse.of("web_search", ToolKind.WEB);

    private WebSearches() {}

    static void item(Json item, Turn turn, EventCollector events) {
        Outcome outcome =
                item.get("status").exists() ? Outcome.of(item.get("status").is("completed")) : null;
        turn.duplicates(Role.TOOL_CALL).original(List.of(searchedFor(item)), events);
        events.unpaired(
                Role.TOOL_CALL,
                WEB_SEARCH.withOutcome(outcome, List.of()),
                new Event.Text(turn.idOf(item, Role.TOOL_CALL), PlainText.ofArguments(item.get("action"))));
    }

    /** The event repeats an item, or a search that a script made. Not every item has the event's id. */
    static void event(Json event, Turn turn, EventCollector events) {
        boolean inScript = Calls.callId(event).startsWith("exec-") && Calls.hasScript(turn);
        if (!inScript) {
            String text = PlainText.ofArguments(event.get("action").or(event.get("query")));
            turn.duplicates(Role.TOOL_CALL)
                    .copy(
                            turn.record().line(),
                            searchedFor(event),
                            events,
                            out -> out.unpaired(
                                    Role.TOOL_CALL, WEB_SEARCH, new Event.Text(turn.idOfCopy(Role.TOOL_CALL), text)));
        }
    }

    private static String searchedFor(Json search) {
        Json action = search.get("action");
        return PlainText.ofStrings(action.get("query")
                .or(action.get("queries"))
                .or(action.get("url"))
                .or(search.get("query")));
    }
}
