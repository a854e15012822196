package dev.precedent.cli.setup;

import dev.precedent.core.text.json.Json;
import java.time.Duration;

/**
 * An event at which an agent runs the hook.
 *
 * @param matcher a regular expression for the tools' names; empty for an event that has no tool
 */
record HookEvent(String name, String matcher) {
    /** A second more than the hook allows itself. */
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    HookEvent(String name) {
        this(name, "");
    }

    /** The event's entry on one line, with the matcher before the given members. */
    String entry(String members) {
        return "{" + (matcher.isEmpty() ? "" : "\"matcher\": " + Json.of(matcher) + ", ") + members + "}";
    }
}
