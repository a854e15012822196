package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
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
import java.util.Optional;

/** The filters of every command that selects history. Each may be repeated. */
final class FilterOptions {
    private final Flag<List<String>> projects;
    private final Flag<List<String>> agents;
    private final Flag<List<String>> sessions;
    private final Flag<List<String>> lineages;
    private final Flag<List<String>> excluded;
    private final Flag<List<String>> kinds;
    private final Flag<List<String>> roles;
    private final Flag<List<String>> tools;
    private final Flag<List<String>> edited;
    private final Flag<Boolean> ok;
    private final Flag<Boolean> failed;
    private final Flag<List<String>> models;
    private final Flag<List<String>> branches;
    private final Flag<Optional<String>> since;
    private final Flag<Optional<String>> until;

    FilterOptions(Flags flags) {
        projects = flags.texts("--project", "PART", "Part of the folder's path; . is this repository.");
        agents = flags.texts("--agent", "NAME", "Only this agent, such as claude or codex.");
        sessions = flags.texts("--session", "SESSION", "One session: a key, an id, a prefix of either, or a title.");
        lineages = flags.texts("--lineage", "SESSION", "A session with its forks and subagents.");
        excluded = flags.texts("--exclude-session", "SESSION", "Leave a session out.");
        kinds = flags.choices("--kind", "KIND", "interactive, scripted or subagent.");
        roles = flags.choices(
                "--role", "ROLE", "user, assistant, thinking, tool_call, tool_result, summary, unparsed or system.");
        tools = flags.texts("--tool", "TOOL", "A tool's name, or shell, edit, read, web, mcp or agent.");
        edited = flags.texts("--edited", "PATH", "Successful edits of a file whose path ends so.");
        ok = flags.toggle("--ok", "Tool calls and results that succeeded.");
        failed = flags.toggle("--failed", "Tool calls and results that failed.");
        models = flags.texts("--model", "PART", "Part of a model's name.");
        branches = flags.texts("--branch", "NAME", "A git branch.");
        since = flags.optionalText(
                "--since", "TIME", "2026-06-01, an ISO time, today, yesterday, 30min, 24h, 7d, 2w or 3mo.");
        until = flags.optionalText("--until", "TIME", "The same; a date includes its whole day.");
    }

    /** Beside {@code --session X}, a {@code --lineage} that no value follows means {@code --lineage X}. */
    static List<String> withLineageResolved(List<String> arguments) {
        int end = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
        List<String> flags = new ArrayList<>(arguments.subList(0, end));
        int at = flags.indexOf("--lineage");
        if (at < 0
                || (at + 1 < end && !flags.get(at + 1).startsWith("-"))
                || flags.stream().noneMatch(FilterOptions::isSessionFlag)) {
            return arguments;
        }
        flags.remove(at);
        flags.replaceAll(flag -> isSessionFlag(flag) ? flag.replaceFirst("session", "lineage") : flag);
        flags.addAll(arguments.subList(end, arguments.size()));
        return flags;
    }

    private static boolean isSessionFlag(String argument) {
        return argument.equals("--session") || argument.startsWith("--session=");
    }

    Filters toFilters(Clock clock) {
        if (ok.get() && failed.get()) {
            throw PrecedentException.usage("--ok and --failed exclude each other. Give one, or neither.");
        }
        Filters.Builder filters = Filters.builder();
        projects.get().forEach(filters::project);
        agents.get().forEach(filters::agent);
        sessions.get().forEach(filters::session);
        lineages.get().forEach(filters::lineage);
        excluded.get().forEach(filters::excludeSession);
        tools.get().forEach(filters::tool);
        edited.get().forEach(filters::edited);
        models.get().forEach(filters::model);
        branches.get().forEach(filters::branch);
        kinds.get().forEach(kind -> filters.kind(Labelled.parse(SessionKind.values(), "--kind", kind)));
        roles.get().forEach(role -> filters.role(Labelled.parse(Role.values(), "--role", role)));
        if (ok.get() || failed.get()) {
            filters.outcome(Outcome.of(ok.get()));
        }
        since.get().ifPresent(time -> filters.since(TimeSpan.parse(time, clock).start()));
        until.get().ifPresent(time -> filters.until(TimeSpan.parse(time, clock).end()));
        return filters.build();
    }
}
