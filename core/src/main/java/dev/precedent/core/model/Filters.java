package dev.precedent.core.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which part of history a question is about. Different filters must all hold; of one filter's values, any may.
 *
 * @param projects parts of a folder's path, or {@code .} for the current repository
 * @param lineages sessions, each with its forks and subagents
 * @param tools native names or kinds
 * @param edited endings of paths
 * @param until the first instant that is no longer included
 */
public record Filters(
        List<String> agents,
        List<String> projects,
        List<String> sessions,
        List<String> lineages,
        List<String> excludedSessions,
        List<SessionKind> kinds,
        List<Role> roles,
        List<String> tools,
        List<String> models,
        List<String> branches,
        List<String> edited,
        @Nullable Outcome outcome,
        @Nullable Instant since,
        @Nullable Instant until) {

    public static final Filters NONE = builder().build();

    public Filters {
        if (since != null && until != null && !since.isBefore(until)) {
            throw PrecedentException.usage("--since is later than --until, so nothing could match. Swap them.");
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Collects filters. Each call adds to what is there. */
    public static final class Builder {
        private final List<String> agents = new ArrayList<>();
        private final List<String> projects = new ArrayList<>();
        private final List<String> sessions = new ArrayList<>();
        private final List<String> lineages = new ArrayList<>();
        private final List<String> excludedSessions = new ArrayList<>();
        private final List<SessionKind> kinds = new ArrayList<>();
        private final List<Role> roles = new ArrayList<>();
        private final List<String> tools = new ArrayList<>();
        private final List<String> models = new ArrayList<>();
        private final List<String> branches = new ArrayList<>();
        private final List<String> edited = new ArrayList<>();
        private @Nullable Outcome outcome;
        private @Nullable Instant since;
        private @Nullable Instant until;

        private Builder() {}

        public Builder agent(String name) {
            return add(agents, "--agent", name.toLowerCase(Locale.ROOT));
        }

        public Builder project(String part) {
            return add(projects, "--project", part);
        }

        public Builder session(String name) {
            return add(sessions, "--session", name);
        }

        public Builder lineage(String name) {
            return add(lineages, "--lineage", name);
        }

        public Builder excludeSession(String name) {
            // A script passes the variable that names its own session, whether or not it is set.
            return name.isBlank() ? this : add(excludedSessions, "--exclude-session", name);
        }

        public Builder kind(SessionKind kind) {
            kinds.add(kind);
            return this;
        }

        public Builder role(Role role) {
            roles.add(role);
            return this;
        }

        public Builder tool(String nameOrKind) {
            return add(tools, "--tool", nameOrKind.toLowerCase(Locale.ROOT));
        }

        public Builder model(String part) {
            return add(models, "--model", part);
        }

        public Builder branch(String name) {
            return add(branches, "--branch", name);
        }

        public Builder edited(String path) {
            return add(edited, "--edited", path);
        }

        public Builder outcome(Outcome value) {
            outcome = value;
            return this;
        }

        public Builder since(Instant first) {
            since = first;
            return this;
        }

        public Builder until(Instant excluded) {
            until = excluded;
            return this;
        }

        private Builder add(List<String> values, String flag, String value) {
            if (value.isBlank()) {
                throw PrecedentException.usage(flag + " needs a value that is not empty.");
            }
            values.add(value);
            return this;
        }

        public Filters build() {
            return new Filters(
                    List.copyOf(agents),
                    List.copyOf(projects),
                    List.copyOf(sessions),
                    List.copyOf(lineages),
                    List.copyOf(excludedSessions),
                    List.copyOf(kinds),
                    List.copyOf(roles),
                    List.copyOf(tools),
                    List.copyOf(models),
                    List.copyOf(branches),
                    List.copyOf(edited),
                    outcome,
                    since,
                    until);
        }
    }

    /** With these sessions as further values of {@code --session}. */
    public Filters withSessions(List<String> names) {
        if (names.stream().anyMatch(String::isBlank)) {
            throw PrecedentException.usage("A session's name cannot be empty.");
        }
        return new Filters(
                agents,
                projects,
                Stream.concat(sessions.stream(), names.stream()).toList(),
                lineages,
                excludedSessions,
                kinds,
                roles,
                tools,
                models,
                branches,
                edited,
                outcome,
                since,
                until);
    }
}
