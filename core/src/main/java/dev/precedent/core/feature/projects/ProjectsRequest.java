package dev.precedent.core.feature.projects;

import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

@Help(description = """
        List projects, the latest first.
        A project is a repository, with its worktrees and clones.
        """, footer = """
        Example:
          precedent projects --since 3mo
        """)
public record ProjectsRequest(Filters filters, Budget budget) implements QueryRequest<ProjectList> {
    @Override
    public ProjectList run(QueryContext context) throws IOException {
        Sessions sessions = context.history().sessions();
        Map<Project, List<Session>> groups = new LinkedHashMap<>();
        int withoutProject = 0;
        for (Session session : sessions.withoutWrappers(context.scope().sessions()).stream()
                .sorted(Session.NEWEST_FIRST)
                .toList()) {
            Project project = sessions.projects().of(session);
            if (project == null) {
                withoutProject++;
            } else {
                groups.computeIfAbsent(project, key -> new ArrayList<>()).add(session);
            }
        }
        Redactor redactor = context.excerpts().redactor();
        return new ProjectList(
                groups.entrySet().stream()
                        .map(group -> item(group.getKey(), group.getValue(), redactor))
                        .toList(),
                withoutProject);
    }

    private static ProjectList.Item item(Project project, List<Session> sessions, Redactor redactor) {
        Map<String, String> folders = new TreeMap<>();
        sessions.stream()
                .map(Session::project)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(folder -> folders.putIfAbsent(RecordedPaths.comparable(folder), redactor.line(folder)));
        String repository = redactor.line(project.repository());
        return new ProjectList.Item(
                RecordedPaths.lastName(repository),
                repository,
                List.copyOf(folders.values()),
                sessions.size(),
                sessions.getFirst().ended(),
                sessions.stream().map(Session::agent).distinct().sorted().toList());
    }
}
