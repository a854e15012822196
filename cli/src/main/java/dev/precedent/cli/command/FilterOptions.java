package dev.precedent.cli.command;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.TimeSpan;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The filters of every command that selects history. Each may be repeated. */
final class FilterOptions {
    @Option(
            names = "--project",
            order = 50,
            paramLabel = "PART",
            description = "Part of the folder's path; . is this repository.")
    List<String> projects = new ArrayList<>();

    @Option(
            names = "--agent",
            order = 51,
            paramLabel = "NAME",
            description = "Only this agent, such as claude or codex.")
    List<String> agents = new ArrayList<>();

    @Option(
            names = "--session",
            order = 52,
            paramLabel = "SESSION",
            description = "One session: a key, an id, a prefix of either, or a title.")
    List<String> sessions = new ArrayList<>();

    @Option(
            names = "--lineage",
            order = 53,
            paramLabel = "SESSION",
            description = "A session with its forks and subagents.")
    List<String> lineages = new ArrayList<>();

    @Option(names = "--exclude-session", order = 54, paramLabel = "SESSION", description = "Leave a session out.")
    List<String> excluded = new ArrayList<>();

    @Option(
            names = "--kind",
            order = 55,
            split = ",",
            paramLabel = "KIND",
            description = "interactive, scripted or subagent.")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = "--role",
            order = 56,
            split = ",",
            paramLabel = "ROLE",
            description = "user, assistant, thinking, tool_call, tool_result, summary, unparsed or system.")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--tool",
            order = 57,
            paramLabel = "TOOL",
            description = "A tool's name, or shell, edit, read, web, mcp or agent.")
    List<String> tools = new ArrayList<>();

    @Option(
            names = "--edited",
            order = 58,
            paramLabel = "PATH",
            description = "Successful edits of a file whose path ends so.")
    List<String> edited = new ArrayList<>();

    @Option(names = "--ok", order = 59, description = "Tool calls and results that succeeded.")
    boolean ok;

    @Option(names = "--failed", order = 60, description = "Tool calls and results that failed.")
    boolean failed;

    @Option(names = "--model", order = 61, paramLabel = "PART", description = "Part of a model's name.")
    List<String> models = new ArrayList<>();

    @Option(names = "--branch", order = 62, paramLabel = "NAME", description = "A git branch.")
    List<String> branches = new ArrayList<>();

    @Option(
            names = "--since",
            order = 63,
            paramLabel = "TIME",
            description = "2026-06-01, an ISO time, today, yesterday, 30min, 24h, 7d, 2w or 3mo.")
    @Nullable
    String since;

    @Option(
            names = "--until",
            order = 64,
            paramLabel = "TIME",
            description = "The same; a date includes its whole day.")
    @Nullable
    String until;

    /** Beside {@code --session X}, a bare {@code --lineage} widens that session, and means {@code --lineage X}. */
    static List<String> withLineageResolved(List<String> arguments) {
        int end = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
        List<String> flags = new ArrayList<>(arguments.subList(0, end));
        if (flags.stream().noneMatch(FilterOptions::isSessionFlag) || !flags.remove("--lineage")) {
            return arguments;
        }
        flags.replaceAll(flag -> isSessionFlag(flag) ? flag.replaceFirst("session", "lineage") : flag);
        flags.addAll(arguments.subList(end, arguments.size()));
        return flags;
    }

    private static boolean isSessionFlag(String argument) {
        return argument.equals("--session") || argument.startsWith("--session=");
    }

    Filters toFilters(Clock clock) {
        if (ok && failed) {
            throw PrecedentException.usage("--ok and --failed exclude each other. Give one, or neither.");
        }
        Filters.Builder filters = Filters.builder();
        projects.forEach(filters::project);
        agents.forEach(filters::agent);
        sessions.forEach(filters::session);
        lineages.forEach(filters::lineage);
        excluded.forEach(filters::excludeSession);
        tools.forEach(filters::tool);
        edited.forEach(filters::edited);
        models.forEach(filters::model);
        branches.forEach(filters::branch);
        kinds.forEach(kind -> filters.kind(Labelled.parse(SessionKind.values(), "--kind", kind)));
        roles.forEach(role -> filters.role(Labelled.parse(Role.values(), "--role", role)));
        if (ok || failed) {
            filters.outcome(Outcome.of(ok));
        }
        if (since != null) {
            filters.since(TimeSpan.parse(since, clock).start());
        }
        if (until != null) {
            filters.until(TimeSpan.parse(until, clock).end());
        }
        return filters.build();
    }
}
