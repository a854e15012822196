package dev.precedent.core.model;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Selects part of history. Different filters must all match; of one filter's values, any may. */
public record Filters(
        @Param(
                name = "project",
                label = "PART",
                help = "A project's name or remote, or part of a folder's path; . is this repository.",
                hint = "Name, or part of the path; . is this repository")
        List<String> projects,

        @Param(
                name = "since",
                label = "TIME",
                help =
                        "2026-06-01, 2026-08, an ISO time, today, yesterday, monday, 'last week', 30min, 24h, 7d, 2w or 3mo.",
                hint = "2026-06-01, today, 24h, 7d, 3mo")
        @Nullable
        TimeSpan from,

        @Param(name = "until", label = "TIME", help = "As for --since; a day, week or month is included whole.")
        @Nullable
        TimeSpan to,

        @Param(
                name = "agent",
                label = "NAME",
                help = "Only this agent, such as claude or cursor; precedent agents lists them.",
                hint = "Such as claude, codex, gemini, cursor")
        List<String> agents,

        @Param(
                name = "session",
                label = "SESSION",
                help = "One session: a key, an id, a prefix of either, or a title.",
                hint = "Key, id or title")
        List<String> sessions,

        @Param(
                name = "lineage",
                label = "SESSION",
                help = "A session with its forks and subagents.",
                hint = "A session with its forks and subagents")
        List<String> lineages,

        @Param(name = "exclude_session", label = "SESSION", help = "Leave a session out.")
        List<String> excludedSessions,

        @Param(
                name = "kind",
                label = "KIND",
                help = "interactive, scripted or subagent.",
                hint = "interactive, scripted, subagent")
        List<SessionKind> kinds,

        @Param(
                name = "role",
                label = "ROLE",
                help = "user, assistant, thinking, tool_call, tool_result, summary, unparsed or system.",
                hint = "user (what the person said), assistant, thinking, tool_call, tool_result, summary, system")
        List<Role> roles,

        @Param(
                name = "tool",
                label = "TOOL",
                help = "A tool's name, or shell, edit, read, web, mcp or agent.",
                hint = "A tool's name, or shell (commands), edit, read, web, mcp, agent")
        List<String> tools,

        @Param(
                label = "PATH",
                help = "Successful edits of a file, folder or glob, in any checkout.",
                hint = "Edits of this file, folder or glob")
        List<String> edited,

        @Param(help = "Tool calls and results that failed.", hint = "Failed calls and their errors")
        boolean failed,

        @Param(help = "Tool calls and results that succeeded.")
        boolean ok,

        @Param(name = "model", label = "PART", help = "Part of a model's name.")
        List<String> models,

        @Param(name = "branch", label = "NAME", help = "A git branch.")
        List<String> branches)
        implements Param.Group {

    /** The prefix of a project or model value that must equal the whole name, rather than a part of it. */
    public static final String EXACTLY = "=";

    public static final Filters NONE = new Filters(
            List.of(), null, null, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
            List.of(), false, false, List.of(), List.of());

    public Filters {
        if (ok && failed) {
            throw PrecedentException.usage(spell -> "%s and %s exclude each other. Give one, or neither."
                    .formatted(spell.apply("ok"), spell.apply("failed")));
        }
        if (from != null && to != null && !from.start().isBefore(to.end())) {
            throw PrecedentException.usage(spell -> "%s is later than %s, so nothing could match. Swap them."
                    .formatted(spell.apply("since"), spell.apply("until")));
        }
        Map.of(
                        "project", projects, "agent", agents, "session", sessions, "lineage", lineages, "tool", tools,
                        "edited", edited, "model", models, "branch", branches)
                .forEach((name, values) -> {
                    if (values.stream().anyMatch(String::isBlank)) {
                        throw PrecedentException.usage(
                                spell -> spell.apply(name) + " needs a value that is not empty.");
                    }
                });
        agents = lowerCase(agents);
        tools = lowerCase(tools);
        // A script passes the variable that names its own session, whether or not it is set.
        excludedSessions =
                excludedSessions.stream().filter(name -> !name.isBlank()).toList();
    }

    /** Whether a value of the model filter selects this model. */
    public static boolean selectsModel(String value, String model) {
        return value.startsWith(EXACTLY)
                ? model.equalsIgnoreCase(value.substring(EXACTLY.length()))
                : model.toLowerCase(Locale.ROOT).contains(value.toLowerCase(Locale.ROOT));
    }

    private static List<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    public @Nullable Instant since() {
        return from == null ? null : from.start();
    }

    /** The first instant that is no longer included. */
    public @Nullable Instant until() {
        return to == null ? null : to.end();
    }

    public @Nullable Outcome outcome() {
        return ok || failed ? Outcome.of(ok) : null;
    }

    public Filters withProject(String project) {
        return new Filters(
                List.of(project),
                from,
                to,
                agents,
                sessions,
                lineages,
                excludedSessions,
                kinds,
                roles,
                tools,
                edited,
                failed,
                ok,
                models,
                branches);
    }

    public Filters withSince(TimeSpan start) {
        return new Filters(
                projects,
                start,
                to,
                agents,
                sessions,
                lineages,
                excludedSessions,
                kinds,
                roles,
                tools,
                edited,
                failed,
                ok,
                models,
                branches);
    }

    /** Adds values to the session filter. */
    public Filters withSessions(List<String> names) {
        if (names.stream().anyMatch(String::isBlank)) {
            throw PrecedentException.usage("A session's name cannot be empty.");
        }
        List<String> all = Stream.concat(sessions.stream(), names.stream()).toList();
        return new Filters(
                projects,
                from,
                to,
                agents,
                all,
                lineages,
                excludedSessions,
                kinds,
                roles,
                tools,
                edited,
                failed,
                ok,
                models,
                branches);
    }
}
