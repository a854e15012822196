package dev.precedent.indexer.team.publish;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.Project;
import dev.precedent.core.index.Projects;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.text.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What a value of {@code team.share} or of {@code withdraw --project} means. Unlike a filter, it never matches a part of a name.
 *
 * @param projects more than one if the value is ambiguous
 */
record NamedProject(String value, Set<Project> projects, Set<Session> sessions) {
    /** Takes a project's name, remote or root. Any other folder means only the sessions in it. */
    static NamedProject of(String value, Sessions all) {
        Projects known = all.projects();
        boolean isFolder = RecordedPaths.isAbsolute(value);
        Set<Project> whole = known.all().stream()
                .filter(project ->
                        isFolder ? project.roots().contains(RecordedPaths.comparable(value)) : isNamed(project, value))
                .collect(toCollection(HashSet::new));
        Set<Session> sessions = all.all().stream()
                .filter(session -> (whole.isEmpty() && isFolder)
                        ? (session.project() != null && RecordedPaths.contains(value, session.project()))
                        : whole.contains(known.of(session)))
                .collect(toSet());
        return new NamedProject(
                value, sessions.stream().map(known::of).filter(Objects::nonNull).collect(toSet()), sessions);
    }

    private static boolean isNamed(Project project, String value) {
        return project.name().equalsIgnoreCase(value)
                || project.hasRemoteEndingIn(value)
                || RecordedPaths.comparable(project.repository()).equals(RecordedPaths.comparable(value));
    }

    boolean isAmbiguous() {
        return projects.size() > 1;
    }

    /** Whether it may mean a repository of which the store has no session. */
    boolean names(String repository) {
        Project project = new Project(repository, !RecordedPaths.isAbsolute(repository), Set.of());
        return isNamed(project, value)
                || projects.stream()
                        .anyMatch(one -> one.hasRemote() && one.repository().equalsIgnoreCase(repository));
    }

    /** Why it selects no project, or several; empty if it selects one. */
    Optional<String> problem(Sessions all) {
        if (isAmbiguous()) {
            return Optional.of("'%s' names %d projects, so it counts for none. Name one: %s"
                    .formatted(
                            value,
                            projects.size(),
                            projects.stream()
                                    .map(Project::repository)
                                    .sorted()
                                    .limit(8)
                                    .collect(joining(", "))));
        }
        if (!sessions.isEmpty()) {
            return Optional.empty();
        }
        List<String> nearest = Spelling.nearest(
                value, all.projects().all().stream().map(Project::repository).toList(), 3);
        return Optional.of("'%s' is no project's whole name, remote or folder.%s"
                .formatted(value, nearest.isEmpty() ? "" : " The nearest are: " + String.join(", ", nearest)));
    }
}
