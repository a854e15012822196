package dev.precedent;

import dev.precedent.core.request.Arguments;

/**
 * A search query with filters. Immutable: each method returns a new lookup. Different filters must all match; a filter
 * that is given twice matches either value. Values are validated when the search runs.
 */
public final class Lookup {
    private final Arguments arguments;

    private Lookup(Arguments arguments) {
        this.arguments = arguments;
    }

    /**
     * Creates a lookup with no filters and a limit of ten passages.
     *
     * @param words in the syntax of {@code precedent search}; if empty, the newest entries are listed
     * @return the lookup
     */
    public static Lookup of(String words) {
        return new Lookup(Arguments.of(words));
    }

    /**
     * Sets how many passages to return.
     *
     * @param most the number, or 0 for all
     * @return a new lookup
     */
    public Lookup limit(int most) {
        return with("limit", most);
    }

    /**
     * Selects the sessions that worked in a folder.
     *
     * @param part part of the folder's path, or {@code .} for the current repository
     * @return a new lookup
     */
    public Lookup project(String part) {
        return with("project", part);
    }

    /**
     * Selects one agent's sessions.
     *
     * @param name such as {@code claude} or {@code codex}
     * @return a new lookup
     */
    public Lookup agent(String name) {
        return with("agent", name);
    }

    /**
     * Selects one session.
     *
     * @param name a key, an id, a unique prefix of either, or a title
     * @return a new lookup
     */
    public Lookup session(String name) {
        return with("session", name);
    }

    /**
     * Selects entries by who wrote them.
     *
     * @param name a {@link Passage#role}
     * @return a new lookup
     */
    public Lookup role(String name) {
        return with("role", name);
    }

    /**
     * Selects entries at or after a time.
     *
     * @param time a date, an ISO time, {@code today}, {@code yesterday}, or an age such as {@code 7d}
     * @return a new lookup
     */
    public Lookup since(String time) {
        return with("since", time);
    }

    /**
     * Selects entries up to a time.
     *
     * @param time as for {@link #since}; a date includes its whole day
     * @return a new lookup
     */
    public Lookup until(String time) {
        return with("until", time);
    }

    /**
     * Selects a session with its forks and subagents.
     *
     * @param name as for {@link #session}
     * @return a new lookup
     */
    public Lookup lineage(String name) {
        return with("lineage", name);
    }

    /**
     * Excludes a session.
     *
     * @param name as for {@link #session}
     * @return a new lookup
     */
    public Lookup excludeSession(String name) {
        return with("exclude_session", name);
    }

    /**
     * Selects sessions by how they were started.
     *
     * @param name interactive, scripted or subagent
     * @return a new lookup
     */
    public Lookup kind(String name) {
        return with("kind", name);
    }

    /**
     * Selects the calls and results of a tool.
     *
     * @param name a tool's name, or shell, edit, read, web, mcp or agent
     * @return a new lookup
     */
    public Lookup tool(String name) {
        return with("tool", name);
    }

    /**
     * Selects the successful edits of a file.
     *
     * @param path the end of its path
     * @return a new lookup
     */
    public Lookup edited(String path) {
        return with("edited", path);
    }

    /**
     * Selects the tool calls and results that succeeded.
     *
     * @return a new lookup
     */
    public Lookup ok() {
        return with("ok", true);
    }

    /**
     * Selects the tool calls and results that failed.
     *
     * @return a new lookup
     */
    public Lookup failed() {
        return with("failed", true);
    }

    /**
     * Selects entries by model.
     *
     * @param part part of its name
     * @return a new lookup
     */
    public Lookup model(String part) {
        return with("model", part);
    }

    /**
     * Selects the entries written on a git branch.
     *
     * @param name the branch's name
     * @return a new lookup
     */
    public Lookup branch(String name) {
        return with("branch", name);
    }

    private Lookup with(String parameter, Object value) {
        return new Lookup(arguments.with(parameter, value));
    }

    Arguments arguments() {
        return arguments;
    }
}
