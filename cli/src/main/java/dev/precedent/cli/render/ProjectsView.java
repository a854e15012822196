package dev.precedent.cli.render;

import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.projects.ProjectList;
import dev.precedent.core.feature.projects.ProjectsRequest;
import dev.precedent.core.text.Unicode;
import java.util.List;

/** Formats the result of {@code projects}. */
public final class ProjectsView {
    private ProjectsView() {}

    public static String text(ProjectsRequest request, Answer<ProjectList> answer, Style style) {
        return PageFitter.fit(
                answer.value().projects().size(), request.budget().characters(), count -> render(answer, count, style));
    }

    private static String render(Answer<ProjectList> answer, int count, Style style) {
        List<ProjectList.Item> projects = answer.value().projects();
        Table table = new Table().rightAligning(1, 2).row("project", "sessions", "folders", "last", "repository");
        projects.stream()
                .limit(count)
                .forEach(project -> table.row(
                        Unicode.abbreviate(project.name(), 32),
                        project.sessions(),
                        project.folders().size(),
                        style.date(project.last()),
                        project.repository()));
        int without = answer.value().withoutProject();
        return Amounts.count(projects.size(), "project")
                + (count < projects.size() ? ", " + count + " shown (--max-chars 0 shows all)" : "")
                + (without == 0 ? "" : "; no folder is recorded for " + Amounts.count(without, "session")) + "\n"
                + (projects.isEmpty() ? "" : table) + CoverageView.text(answer.coverage()) + "\n"
                + (projects.isEmpty()
                        ? ""
                        : "next: precedent sessions --project "
                                + ShellQuoting.forUser(projects.getFirst().repository()) + style.location() + "\n");
    }
}
