package dev.precedent.core.index;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.Spelling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks up the sessions of an index snapshot by source, name and parent. Thread-safe. */
public final class Sessions {
    private static final int MAX_LISTED = 8;
    private static final int MAX_DEPTH = 64;

    private final List<Session> all;
    private final Map<SourceKey, Session> bySource;

    /** By agent, then id. */
    private final Map<String, Map<String, Session>> byId;

    /** The sessions that share an id with a newer one or with one of this store, which is in {@link #byId}. */
    private final List<Session> shadowed;

    private final TitleIndex titles;
    private final Lazy<Projects> projects;
    private final Lazy<ManagedSessions> managed;

    /** The same sessions, with the managed ones of one request. */
    Sessions(Sessions shared, Supplier<ManagedSessions> managed) {
        all = shared.all;
        bySource = shared.bySource;
        byId = shared.byId;
        shadowed = shared.shadowed;
        titles = shared.titles;
        projects = shared.projects;
        this.managed = new Lazy<>(managed);
    }

    /**
     * @param earlier those of an earlier snapshot, whose work is reused
     * @param sameProjects whether that includes its projects
     */
    Sessions(List<Session> all, @Nullable Sessions earlier, boolean sameProjects) {
        bySource = HashMap.newHashMap(all.size());
        byId = new HashMap<>();
        shadowed = new ArrayList<>();
        Projects known = earlier != null && sameProjects ? earlier.projects.ifKnown() : null;
        projects = new Lazy<>(() -> known != null ? known : new Projects(this));
        managed = new Lazy<>(() -> ManagedSessions.NONE);
        this.all = all;
        titles = new TitleIndex(all, earlier == null ? null : earlier.titles);
        for (Session session : all) {
            for (Checkpoint source : session.sources()) {
                bySource.put(source.key(), session);
            }
            if (session.subagent().isEmpty()) {
                byId.computeIfAbsent(session.agent(), agent -> new HashMap<>())
                        .merge(session.id(), session, this::preferred);
            }
        }
    }

    private Session preferred(Session one, Session other) {
        boolean first = one.isOwn() == other.isOwn() ? Session.NEWEST_FIRST.compare(one, other) < 0 : one.isOwn();
        shadowed.add(first ? other : one);
        return first ? one : other;
    }

    /** In no particular order. */
    public List<Session> all() {
        return all;
    }

    public boolean has(SourceKey source) {
        return bySource.containsKey(source);
    }

    public Session of(SourceKey source) {
        return requireNonNull(bySource.get(source), "an entry without a checkpoint");
    }

    /** Grouped on first use. */
    public Projects projects() {
        return projects.get();
    }

    /** Read on first use. */
    public ManagedSessions managed() {
        return managed.get();
    }

    public TitleIndex titles() {
        return titles;
    }

    public @Nullable Session withId(String agent, String id) {
        return byId.getOrDefault(agent, Map.of()).get(id);
    }

    public @Nullable Session parent(Session session) {
        Session parent = session.parentId() == null ? null : withId(session.agent(), session.parentId());
        for (Session other : shadowed) {
            if (other.agent().equals(session.agent())
                    && other.id().equals(session.parentId())
                    && Objects.equals(other.project(), session.project())) {
                parent = other;
            }
        }
        return session.equals(parent) ? null : parent;
    }

    /** Adds their subagents, and those subagents' own. In the order of their keys. */
    public Set<Session> withSubagents(List<Session> sessions) {
        Set<Session> found = new TreeSet<>(comparing(Session::key));
        found.addAll(sessions);
        for (int before = 0; before < found.size(); ) {
            before = found.size();
            for (Session session : all) {
                Session parent = session.kind() == SessionKind.SUBAGENT ? parent(session) : null;
                if (parent != null && found.contains(parent)) {
                    found.add(session);
                }
            }
        }
        return found;
    }

    /** Its forks and subagents, oldest first. */
    public List<Session> children(Session session) {
        return all.stream()
                .filter(other -> session.equals(parent(other)) && !other.isEmpty())
                .sorted(Session.NEWEST_FIRST.reversed())
                .toList();
    }

    /** The project's newest session that began with a clear after this one ended; or else this one. */
    public Session successorAfterClear(Session session) {
        Instant ended = session.ended();
        return all.stream()
                .filter(other -> other.sources().getFirst().facts().afterClear()
                        && other.agent().equals(session.agent())
                        && Objects.equals(other.project(), session.project())
                        && ended != null
                        && other.started() != null
                        && other.started().isAfter(ended))
                .min(Session.NEWEST_FIRST)
                .orElse(session);
    }

    /** The other agent's session that holds the same conversation, if the store has it. */
    public @Nullable Session wrapped(Session session) {
        String[] name = session.wraps() == null ? null : session.wraps().split("/", 2);
        return name == null ? null : withId(name[0], name[1]);
    }

    /** Drops the sessions that wrap another in the list, so that each conversation counts once. */
    public List<Session> withoutWrappers(List<Session> sessions) {
        Set<Session> selected = new HashSet<>(sessions);
        return sessions.stream()
                .filter(session -> !selected.contains(wrapped(session)))
                .toList();
    }

    /** The session's parent, that one's parent, and so on. */
    public List<Session> ancestors(Session session) {
        List<Session> ancestors = new ArrayList<>();
        for (Session at = parent(session); at != null && ancestors.size() < MAX_DEPTH; at = parent(at)) {
            ancestors.add(at);
        }
        return ancestors;
    }

    /** Orders sessions that hold copies of one record, the likely original first. */
    public int compareOriginality(Session one, Session other) {
        int order = Integer.compare(depth(one), depth(other));
        order = order != 0 ? order : compare(one.started(), other.started());
        return order != 0 ? order : compare(one.ended(), other.ended());
    }

    private int depth(Session session) {
        return ancestors(session).size() + (wrapped(session) == null ? 0 : 1);
    }

    private static int compare(@Nullable Instant one, @Nullable Instant other) {
        return requireNonNullElse(one, Instant.MAX).compareTo(requireNonNullElse(other, Instant.MAX));
    }

    /** Finds sessions by their full key or id, or the name that they were given. */
    public List<Session> namedExactly(String name) {
        Session byKey = SourceKey.parse(name).map(bySource::get).orElse(null);
        if (byKey != null) {
            return List.of(byKey);
        }
        List<Session> found = matching(session -> session.subagent().isEmpty()
                ? session.id().equals(name)
                : session.subagent().equals(name));
        found = found.isEmpty() ? managed().named(name) : found;
        return found.isEmpty() ? matching(session -> session.subagent().endsWith("-" + name)) : found;
    }

    /** Tries in turn a key, id or name, a prefix of a key or id, a title, and a part of a title. */
    public List<Session> named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        List<Session> found = namedExactly(name);
        if (found.isEmpty()) {
            found = matching(
                    session -> (session.subagent().isEmpty() && session.id().startsWith(name))
                            || session.sources().stream()
                                    .anyMatch(source -> source.key().toString().startsWith(lower)));
        }
        if (found.isEmpty()) {
            found = matching(
                    session -> session.title() != null && name.equalsIgnoreCase(session.titleWithoutSecrets()));
        }
        if (found.isEmpty()) {
            found = matching(session -> session.title() != null
                    && session.titleWithoutSecrets().toLowerCase(Locale.ROOT).contains(lower));
        }
        if (found.isEmpty()) {
            found = matching(session -> Headlines.of(session.titleWithoutSecrets())
                    .toLowerCase(Locale.ROOT)
                    .contains(lower));
        }
        return found;
    }

    /** Throws unless the name matches exactly one session, and that has a transcript. */
    public Session require(String name) {
        Session session = requireAny(name);
        if (!has(session.key())) {
            throw PrecedentException.notFound(
                    "The session '%s' has no transcript yet. precedent wake starts it.".formatted(name));
        }
        return session;
    }

    /** The same, but it may be a managed session that has not run yet. */
    public Session requireAny(String name) {
        List<Session> found = name.isBlank() ? List.of() : named(name);
        if (found.isEmpty()) {
            throw unknown(name);
        }
        if (found.size() > 1) {
            throw ambiguous(name, found);
        }
        return found.getFirst();
    }

    public PrecedentException unknown(String name) {
        Map<String, Session> names = new HashMap<>();
        for (Session session : all) {
            names.put(session.key().toString(), session);
            names.put(session.id(), session);
            names.put(session.title() == null ? session.id() : session.titleWithoutSecrets(), session);
        }
        managed()
                .all()
                .forEach(session ->
                        Optional.ofNullable(managed().nameOf(session)).ifPresent(given -> names.put(given, session)));
        List<Session> nearest = Spelling.nearest(name, names.keySet(), 3).stream()
                .map(near -> requireNonNull(names.get(near)))
                .distinct()
                .toList();
        return PrecedentException.notFound("No session is named '%s'. Give a key from a search, an id or a title.%s"
                .formatted(name, nearest.isEmpty() ? "" : " The nearest are:" + list(nearest)));
    }

    private static PrecedentException ambiguous(String name, List<Session> found) {
        return new PrecedentException(
                PrecedentException.Kind.AMBIGUOUS,
                "'%s' names %d sessions. Use one of their keys:%s".formatted(name, found.size(), list(found)));
    }

    private static String list(List<Session> sessions) {
        return sessions.stream()
                .limit(MAX_LISTED)
                .map(session -> "\n  %s  %s  %s  %s"
                        .formatted(
                                session.key(),
                                session.agent(),
                                session.id(),
                                requireNonNullElse(session.title(), "")
                                        .lines()
                                        .findFirst()
                                        .orElse("")))
                .collect(joining());
    }

    private List<Session> matching(Predicate<Session> test) {
        return all.stream().filter(test).sorted(comparing(Session::key)).toList();
    }
}
