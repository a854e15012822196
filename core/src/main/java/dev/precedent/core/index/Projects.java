package dev.precedent.core.index;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.RemoteEvidence;
import dev.precedent.core.model.WorktreeLayouts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups sessions into {@linkplain Project projects}: first by root folder, and then the roots by remote. It reads no disk.
 * Two recorded remotes are never one project, since containers and scripts use one folder for many repositories.
 */
public final class Projects {
    /** Folders that hold other projects, even if they are themselves a repository, such as one of dot files. */
    private static final Pattern TOO_WIDE = Pattern.compile("(?:.:)?(?:/|/tmp|/root|/(?:home|users)(?:/[^/]+)?)?");

    /** The sessions of one main checkout or clone. */
    private static final class Root {
        final String path;
        final String key;

        /** Whether it is a temporary or a top-level folder, which may hold another repository each time. */
        final boolean reused;

        final List<Session> sessions = new ArrayList<>();
        final Set<Project> projects = new HashSet<>();

        /** Whether it stands for worktrees of which only the repository's name is known. */
        boolean nameOnly;

        boolean inRepository;
        boolean onDisk;

        Root(String path) {
            this.path = path;
            key = RecordedPaths.comparable(path);
            reused = RecordedPaths.isTemporary(key) || key.lastIndexOf('/') == 0;
        }
    }

    private final Map<Session, Project> bySession = new HashMap<>();
    private final Map<String, Project> byKey = new HashMap<>();
    private final NavigableMap<String, Root> roots;

    Projects(Sessions sessions) {
        // Oldest first, so that a new session changes neither a project's spelling nor its remote.
        List<Session> located = sessions.all().stream()
                .filter(session -> session.project() != null && session.isOwn())
                .sorted(Projects::compareStarts)
                .toList();
        roots = roots(located);
        mergeSubfolders(roots);
        roots.values().stream().filter(root -> !root.nameOnly).forEach(this::assign);
        roots.values().stream().filter(root -> root.nameOnly).forEach(this::assign);
        for (Session session : sessions.all()) {
            TeamOrigin origin = session.origin();
            if (origin != null) {
                bySession.put(session, origin.hasRemote() ? withRemote(origin.repository()) : elsewhere(origin));
            } else if (session.project() == null) {
                sessions.ancestors(session).stream()
                        .map(bySession::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(project -> bySession.put(session, project));
            }
        }
    }

    private static int compareStarts(Session one, Session other) {
        int order = timeOf(one).compareTo(timeOf(other));
        return order != 0 ? order : one.key().compareTo(other.key());
    }

    /** Whether replacing some sessions by their later versions leaves every project as it is. */
    static boolean areAlike(List<Session> before, List<Session> after) {
        return before.stream()
                .map(Projects::inputs)
                .toList()
                .equals(after.stream().map(Projects::inputs).toList());
    }

    /** All that the grouping reads of a session. */
    private static List<@Nullable Object> inputs(Session session) {
        return Arrays.asList(
                session.key(),
                session.id(),
                session.parentId(),
                session.started(),
                session.project(),
                session.checkout(),
                evidence(session),
                session.sources().getFirst().facts().onBranch());
    }

    /** Returns null if neither the session nor an ancestor records a folder. */
    public @Nullable Project of(Session session) {
        return bySession.get(session);
    }

    public Collection<Project> all() {
        return byKey.values();
    }

    /** The project of a folder that may have had no session yet. Empty unless exactly one fits. */
    Optional<Project> at(LocalRepository local) {
        Project byRemote =
                local.remote() == null ? null : byKey.get(local.remote().toLowerCase(Locale.ROOT));
        if (byRemote != null) {
            return Optional.of(byRemote);
        }
        String main = local.checkouts().getFirst();
        boolean ownRepository = local.inRepository() && !isTooWide(RecordedPaths.comparable(main));
        String folder = ownRepository ? main : local.path();
        String key = RecordedPaths.comparable(WorktreeLayouts.rootOf(folder));
        Root root = roots.containsKey(key) || ownRepository ? roots.get(key) : repositoryAround(key, roots);
        Collection<Project> found = root != null
                ? root.projects
                : WorktreeLayouts.of(folder).filter(layout -> !layout.isMain()).isPresent()
                        ? withNameOf(key)
                        : List.of();
        return found.size() == 1
                ? found.stream()
                        .filter(project -> local.remote() == null || !project.hasRemote())
                        .findFirst()
                : Optional.empty();
    }

    private List<Project> withNameOf(String folder) {
        return all().stream()
                .filter(project -> project.roots().stream()
                        .anyMatch(other -> RecordedPaths.lastName(other).equals(RecordedPaths.lastName(folder))))
                .toList();
    }

    private static @Nullable Root repositoryAround(String key, Map<String, Root> roots) {
        for (int slash = key.lastIndexOf('/'); slash > 0; slash = key.lastIndexOf('/', slash - 1)) {
            Root outer = roots.get(key.substring(0, slash));
            if (outer != null && outer.inRepository && !isTooWide(outer.key)) {
                return outer;
            }
        }
        return null;
    }

    private static NavigableMap<String, Root> roots(List<Session> sessions) {
        NavigableMap<String, Root> roots = new TreeMap<>();
        Map<String, Root> byFolder = new HashMap<>();
        Set<String> inWorktrees = new HashSet<>();
        for (Session session : sessions) {
            Checkout checkout = checkout(session);
            Root root = byFolder.computeIfAbsent(
                    checkout == null ? requireNonNull(session.project()) : checkout.main(), folder -> {
                        Optional<WorktreeLayouts.Layout> layout = WorktreeLayouts.of(folder);
                        Root fresh = new Root(
                                layout.map(WorktreeLayouts.Layout::root).orElse(folder));
                        Root known = roots.computeIfAbsent(fresh.key, key -> fresh);
                        known.nameOnly |= layout.isPresent() && !layout.get().isMain();

                        layout.ifPresent(found -> inWorktrees.add(folder));
                        return known;
                    });
            root.sessions.add(session);
            root.onDisk |= checkout != null;
            // A folder such as ~/code may hold the worktrees of many repositories, so only its own sessions count.
            boolean inGit = session.sources().getFirst().facts().onBranch() || evidence(session) != null;
            root.inRepository |= checkout != null || (inGit && !inWorktrees.contains(session.project()));
        }
        return roots;
    }

    private static @Nullable Checkout checkout(Session session) {
        Checkout checkout = session.checkout();
        return checkout == null || isTooWide(RecordedPaths.comparable(checkout.main())) ? null : checkout;
    }

    private static boolean isTooWide(String comparablePath) {
        return TOO_WIDE.matcher(comparablePath).matches();
    }

    /** Moves a folder's sessions to the nearest repository around it, unless the disk or a remote shows one of its own. */
    private static void mergeSubfolders(NavigableMap<String, Root> roots) {
        for (Root inner : List.copyOf(roots.descendingMap().values())) {
            Root outer = inner.onDisk || inner.nameOnly ? null : repositoryAround(inner.key, roots);
            if (outer != null
                    && inner.sessions.stream()
                            .map(Projects::evidence)
                            .allMatch(evidence ->
                                    evidence == null || evidence.strength() == RemoteEvidence.Strength.PUSHED)) {
                outer.sessions.addAll(inner.sessions);
                roots.remove(inner.key);
            }
        }
    }

    private void assign(Root root) {
        NavigableMap<Instant, String> remotes = new TreeMap<>();
        for (Session session : root.sessions) {
            String remote = remote(session, root);
            if (remote != null) {
                remotes.put(timeOf(session), remote);
            }
        }
        Project common = remotes.isEmpty() ? withoutKnownRemote(root) : null;
        for (Session session : root.sessions) {
            Project project = common != null
                    ? common
                    : withRemote(requireNonNullElseGet(remote(session, root), () -> nearest(remotes, timeOf(session))));
            project.roots().add(root.key);
            root.projects.add(project);
            bySession.put(session, project);
        }
    }

    private Project withoutKnownRemote(Root root) {
        Optional<RemoteEvidence> likely = root.sessions.stream()
                .map(Projects::evidence)
                .filter(Objects::nonNull)
                .filter(evidence -> !root.onDisk && evidence.strength() == RemoteEvidence.Strength.SAME_NAME)
                .findFirst();
        if (likely.isPresent()) {
            return withRemote(likely.get().remote());
        }
        List<Project> sameName = root.nameOnly ? withNameOf(root.key) : List.of();
        return sameName.size() == 1
                ? sameName.getFirst()
                : byKey.computeIfAbsent(root.key, key -> new Project(root.path, false, new HashSet<>()));
    }

    /** A folder on another machine is no project of this one, even at the same path. */
    private Project elsewhere(TeamOrigin origin) {
        return byKey.computeIfAbsent(
                origin.owner() + ":" + origin.repository(), key -> new Project(key, false, new HashSet<>()));
    }

    private Project withRemote(String remote) {
        return byKey.computeIfAbsent(
                remote.toLowerCase(Locale.ROOT), key -> new Project(remote, true, new HashSet<>()));
    }

    /**
     * What the agent recorded, or else what the disk showed, which may be of a later time. In a temporary or a container's
     * folder, whose name says nothing, any evidence counts.
     */
    private static @Nullable String remote(Session session, Root root) {
        RemoteEvidence evidence = evidence(session);
        if (evidence != null
                && (evidence.strength() == RemoteEvidence.Strength.RECORDED || (root.reused && !root.onDisk))) {
            return evidence.remote();
        }
        Checkout checkout = checkout(session);
        return checkout == null ? null : checkout.remote();
    }

    private static @Nullable RemoteEvidence evidence(Session session) {
        RemoteEvidence best = null;
        for (Checkpoint source : session.sources()) {
            RemoteEvidence own = source.facts().remote();
            best = own != null && (best == null || own.strength().compareTo(best.strength()) > 0) ? own : best;
        }
        return best;
    }

    private static String nearest(NavigableMap<Instant, String> remotes, Instant time) {
        return Stream.of(remotes.floorEntry(time), remotes.ceilingEntry(time))
                .filter(Objects::nonNull)
                .min(comparing(entry -> Duration.between(entry.getKey(), time).abs()))
                .orElseThrow()
                .getValue();
    }

    private static Instant timeOf(Session session) {
        return requireNonNullElse(session.started(), Instant.EPOCH);
    }
}
