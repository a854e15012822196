package dev.precedent.core.index;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Remotes;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves the values of {@code --project}. */
record ProjectFilter(Projects projects) {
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
        String remote = requireNonNullElse(Remotes.canonical(part), wanted).toLowerCase(Locale.ROOT);
        return either(
                folder -> RecordedPaths.comparable(folder).contains(wanted)
                        || folder.toLowerCase(Locale.ROOT).contains(wanted),
                project -> project.roots().contains(wanted)
                        || project.name().equalsIgnoreCase(part)
                        || (project.hasRemote()
                                && ("/" + project.repository().toLowerCase(Locale.ROOT)).endsWith("/" + remote)));
    }

    /** Selects the sessions in the repository's checkouts, and all of a project with its remote or its folder. */
    Predicate<Session> within(LocalRepository current) {
        List<String> checkouts =
                current.checkouts().stream().map(RecordedPaths::comparable).toList();
        return either(
                folder -> checkouts.stream().anyMatch(checkout -> RecordedPaths.contains(checkout, folder)),
                project -> project.repository().equalsIgnoreCase(current.remote())
                        || ((current.remote() == null || !project.hasRemote())
                                && !Collections.disjoint(project.roots(), checkouts)));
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
