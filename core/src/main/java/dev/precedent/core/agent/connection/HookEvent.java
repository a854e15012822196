package dev.precedent.core.agent.connection;

/**
 * An event at which an agent runs the hook.
 *
 * @param matcher a regular expression for the tools' names; empty for an event that has no tool
 */
public record HookEvent(String name, String matcher) {
    public HookEvent(String name) {
        this(name, "");
    }
}
