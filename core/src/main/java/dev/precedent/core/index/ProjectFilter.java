package dev.precedent.core.index;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the values of {@code --project}. */
public record ProjectFilter(Projects projects) {
    /** Selects the sessions whose folder's path holds the text, and all of a project that it names. */
    Predicate<Session> matching(String part) {
        if (part.startsWith(Filters.EXACTLY)) {
            String repository = part.substring(Filters.EXACTLY.length());
            return session -> Optional.ofNullable(projects.of(session))
                    .map(Project::repository)
                    .orElse("")
                    .equals(repository);
        }
        String wanted = RecordedPaths.comparable(part);

        return either(
                folder -> RecordedPaths.comparable(folder).contains(wanted)
                        || folder.toLowerCase(Locale.ROOT).contains(wanted),
                project -> project.roots().contains(wanted)
                        || project.name().equalsIgnoreCase(part)
                        || project.hasRemoteEndingIn(part));
    }

    /** Selects the sessions in the repository's checkouts, and all of a project with its remote or its folder. */
    Predicate<Session> within(LocalRepository current) {
        List<String> checkouts = current.comparableCheckouts();
        Predicate<Session> own = either(
                folder -> checkouts.stream().anyMatch(checkout -> RecordedPaths.contains(checkout, folder)),
                isProjectOf(current));
        return byRemoteInTeam(own, remotesOf(current));
    }

    /** As {@link #matching}, but where the path is a repository here, the team's sessions are selected by its remote. */
    Predicate<Session> at(String path, LocalRepository local) {
        Set<String> remotes = remotesOf(local);
        return remotes.isEmpty() ? matching(path) : byRemoteInTeam(matching(path), remotes);
    }

    /** What the disk and the transcripts say is a repository's remote, in lower case. */
    public Set<String> remotesOf(LocalRepository current) {
        return Stream.concat(
                        Stream.ofNullable(current.remote()),
                        projects.all().stream()
                                .filter(isProjectOf(current).and(Project::hasRemote))
                                .map(Project::repository))
                .map(remote -> remote.toLowerCase(Locale.ROOT))
                .collect(toSet());
    }

    private static Predicate<Project> isProjectOf(LocalRepository current) {
        List<String> checkouts = current.comparableCheckouts();
        return project -> project.repository().equalsIgnoreCase(current.remote())
                || ((current.remote() == null || !project.hasRemote())
                        && !Collections.disjoint(project.roots(), checkouts));
    }

    private static Predicate<Session> byRemoteInTeam(Predicate<Session> own, Set<String> remotes) {
        return session -> {
            TeamOrigin origin = session.origin();
            return origin == null
                    ? own.test(session)
                    : origin.hasRemote() && remotes.contains(origin.repository().toLowerCase(Locale.ROOT));
        };
    }

    private Predicate<Session> either(Predicate<String> folderTest, Predicate<Project> projectTest) {
        Set<Project> selected = projects.all().stream().filter(projectTest).collect(toCollection(HashSet::new));
        // Thousands of sessions share a few folders.
        Map<String, Boolean> known = new ConcurrentHashMap<>();
        Predicate<@Nullable String> matches =
                folder -> folder != null && known.computeIfAbsent(folder, folderTest::test);
        return session -> selected.contains(projects.of(session))
                || matches.test(session.project())
                || matches.test(session.repository());
    }
}
