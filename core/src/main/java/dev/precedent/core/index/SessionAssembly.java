package dev.precedent.core.index;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of a catalog. They are not stored, so sources may be indexed in any order. An agent appends to its
 * transcript before each query, so a later catalog reuses all sessions that its changes cannot affect.
 */
record SessionAssembly(Catalog catalog, SourceLinks links, Map<String, List<Session>> groups, Sessions sessions) {
    static SessionAssembly of(Catalog catalog, @Nullable SessionAssembly earlier) {
        List<Checkpoint> changed = earlier == null ? null : earlier.localChanges(catalog);
        if (earlier != null && changed != null) {
            return earlier.with(changed, catalog);
        }
        SourceLinks links = SourceLinks.of(catalog.checkpoints());
        SessionBuilder builder = new SessionBuilder(catalog, links);
        Map<String, List<Checkpoint>> sources =
                HashMap.newHashMap(catalog.checkpoints().size());
        for (Checkpoint checkpoint : catalog.checkpoints()) {
            sources.computeIfAbsent(builder.groupOf(checkpoint), unused -> new ArrayList<>(1))
                    .add(checkpoint);
        }
        Map<String, List<Session>> groups = HashMap.newHashMap(sources.size());
        sources.forEach((group, members) -> groups.put(group, builder.build(members)));
        return new SessionAssembly(
                catalog,
                links,
                groups,
                new Sessions(flatten(groups), earlier == null ? null : earlier.sessions, false));
    }

    /** The checkpoints that differ in a later catalog; null if any is gone or may affect other sessions. */
    private @Nullable List<Checkpoint> localChanges(Catalog later) {
        List<Checkpoint> changed = new ArrayList<>();
        for (Checkpoint either : later.differenceFrom(catalog).checkpoints()) {
            Checkpoint after = later.checkpoint(either.key());
            if (after == null || !SourceLinks.isLocal(catalog.checkpoint(either.key()), after)) {
                return null;
            }
            changed.add(after);
        }
        return changed;
    }

    private SessionAssembly with(List<Checkpoint> changed, Catalog later) {
        SessionBuilder builder = new SessionBuilder(later, links);
        Map<String, Set<SourceKey>> affected = new HashMap<>();
        for (Checkpoint checkpoint : changed) {
            affected.computeIfAbsent(builder.groupOf(checkpoint), group -> new HashSet<>())
                    .add(checkpoint.key());
        }
        Map<String, List<Session>> all = new HashMap<>(groups);
        boolean sameProjects = true;
        for (Map.Entry<String, Set<SourceKey>> group : affected.entrySet()) {
            List<Session> before = groups.getOrDefault(group.getKey(), List.of());
            before.forEach(session ->
                    session.sources().forEach(source -> group.getValue().add(source.key())));
            List<Session> after = builder.build(group.getValue().stream()
                    .map(key -> requireNonNull(later.checkpoint(key)))
                    .collect(toCollection(ArrayList::new)));
            all.put(group.getKey(), after);
            sameProjects &= Projects.areAlike(before, after);
        }
        return new SessionAssembly(later, links, all, new Sessions(flatten(all), sessions, sameProjects));
    }

    private static List<Session> flatten(Map<String, List<Session>> groups) {
        List<Session> sessions = new ArrayList<>(groups.size());
        for (List<Session> group : groups.values()) {
            for (int index = 0; index < group.size(); index++) {
                sessions.add(group.get(index));
            }
        }
        return sessions;
    }
}
