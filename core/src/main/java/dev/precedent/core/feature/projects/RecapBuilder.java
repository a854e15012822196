package dev.precedent.core.feature.projects;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.activity.Deliveries;
import dev.precedent.core.feature.activity.Delivery;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.ReplySummary;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds one recap. */
final class RecapBuilder {
    private static final int REQUEST_LENGTH = 140;
    private static final int OUTCOME_LENGTH = 220;

    /** How much of a text is read to find its headline. */
    private static final int SOURCE_LENGTH = 1200;

    private final QueryContext context;
    private final Redactor redactor;
    private final Sessions sessions;
    private final Map<Optional<Project>, Map<String, Recap.Day>> projects = new HashMap<>();
    private int listed;
    private int scriptedRuns;

    RecapBuilder(QueryContext context) {
        this.context = context;
        redactor = context.excerpts().redactor();
        sessions = context.history().sessions();
    }

    Recap build() throws IOException {
        context.scope().widenEditsToExchanges();
        StepReader reader = new StepReader(context.history(), context.scope().rows());
        boolean timedOut = false;
        for (Session session :
                StepReader.originalsFirst(context.history(), context.scope().sessions())) {
            timedOut = context.deadline().passed();
            if (timedOut) {
                break;
            }
            List<Step> steps = reader.readAll(session).stream()
                    .filter(step -> !context.history().isAbandoned(step.entry()))
                    .toList();
            add(session, Task.of(steps, reader::accept, context.clock().getZone()), Deliveries.of(steps));
        }
        List<Recap.ProjectDays> all = projects.entrySet().stream()
                .map(project -> describe(project.getKey(), project.getValue().values()))
                .sorted(comparingInt((Recap.ProjectDays project) -> -weight(project))
                        .thenComparing(project -> String.valueOf(project.repository())))
                .toList();
        Filters filters = context.scope().filters();
        return new Recap(filters.since(), filters.until(), all, listed, scriptedRuns, timedOut);
    }

    private void add(Session session, List<Task> tasks, List<Delivery> deliveries) {
        boolean changedNothing = deliveries.isEmpty() && tasks.stream().allMatch(task -> task.filesEdited() == 0);
        if (session.kind() == SessionKind.SCRIPTED
                && changedNothing
                && context.scope().filters().kinds().isEmpty()
                && context.scope().filters().sessions().isEmpty()) {
            scriptedRuns++;
            return;
        }
        // A subagent's work is reported by its parent, unless that is not selected.
        Session parent = sessions.parent(session);
        boolean listsRequests = session.kind() != SessionKind.SUBAGENT
                || parent == null
                || !context.scope().matches(parent);
        boolean any = false;
        for (Task task : tasks) {
            Set<Ref> refs = task.steps().stream().map(Step::ref).collect(toSet());
            List<Delivery> own = deliveries.stream()
                    .filter(delivery -> refs.contains(delivery.step().ref()))
                    .toList();
            own.forEach(delivery -> addDelivery(day(session, task), delivery));
            if (listsRequests
                    && (task.calls() > 0
                            || !Headlines.saysNothing(task.request().entry().text()))) {
                day(session, task).requests().add(request(session, task, !any, own.size()));
                any = true;
            }
        }
        listed += any ? 1 : 0;
    }

    private Recap.Day day(Session session, Task task) {
        String date = task.date()
                .or(() -> Optional.ofNullable(session.started())
                        .map(start -> LocalDate.ofInstant(start, context.clock().getZone())))
                .map(LocalDate::toString)
                .orElse(null);
        return projects.computeIfAbsent(
                        Optional.ofNullable(sessions.projects().of(session)), project -> new TreeMap<>())
                .computeIfAbsent(
                        requireNonNullElse(date, ""),
                        key -> new Recap.Day(date, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    private Recap.Request request(Session session, Task task, boolean first, int deliveries) {
        Entry prompt = task.request().entry();
        // A long first prompt is often a pasted log or plan, which the session's title says better.
        boolean useTitle = first
                && session.named()
                && (prompt.role() != Role.USER
                        || (prompt.metadata().message() == 0 && prompt.text().length() > 2 * REQUEST_LENGTH));
        String text = useTitle
                ? requireNonNull(context.excerpts().summary(session).title())
                : Unicode.abbreviate(Headlines.of(start(prompt)), REQUEST_LENGTH);
        return new Recap.Request(
                task.request().ref(),
                session.agent(),
                text,
                task.report()
                        .map(reply ->
                                new Recap.Quote(reply.ref(), ReplySummary.of(start(reply.entry()), OUTCOME_LENGTH)))
                        .orElse(null),
                (int) task.filesEdited(),
                (int) (10L * deliveries + 4 * task.filesEdited() + task.calls() / 4));
    }

    private String start(Entry entry) {
        return context.excerpts().beginningText(entry, SOURCE_LENGTH);
    }

    private void addDelivery(Recap.Day day, Delivery delivery) {
        Ref ref = delivery.step().ref();
        String id = delivery.id().isEmpty() ? null : redactor.line(delivery.id());
        String title = Unicode.abbreviate(redactor.line(delivery.title()), REQUEST_LENGTH);
        if (delivery.kind() == Delivery.Kind.COMMIT) {
            day.commits().add(new Recap.Commit(ref, id, title));
            return;
        }
        boolean link = id != null && id.startsWith("http");
        day.pullRequests()
                .add(new Recap.PullRequest(
                        ref,
                        delivery.kind(),
                        pullRequestName(id, link),
                        link ? id : null,
                        title.isEmpty() ? null : title));
    }

    private static String pullRequestName(@Nullable String id, boolean link) {
        if (id == null) {
            return "a pull request";
        }
        if (link) {
            return Headlines.of(id);
        }
        return id.matches("\\d+") ? "#" + id : id;
    }

    private Recap.ProjectDays describe(Optional<Project> project, Collection<Recap.Day> days) {
        String repository =
                project.map(known -> redactor.line(known.repository())).orElse(null);
        return new Recap.ProjectDays(
                repository == null ? null : RecordedPaths.lastName(repository), repository, List.copyOf(days));
    }

    private static int weight(Recap.ProjectDays project) {
        return project.days().stream()
                .flatMap(day -> day.requests().stream())
                .mapToInt(request -> 1 + request.weight())
                .sum();
    }
}
