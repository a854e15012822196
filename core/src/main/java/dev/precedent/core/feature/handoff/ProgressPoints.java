package dev.precedent.core.feature.handoff;

import static dev.precedent.core.feature.handoff.PointCollector.fading;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.activity.Deliveries;
import dev.precedent.core.feature.activity.Delivery;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.digest.FailedCalls;
import dev.precedent.core.feature.excerpt.ErrorLocator;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.redact.Redactor;
import java.util.List;
import java.util.Optional;

/**
 * Selects how far the work has come: the agent's summary and to-do list, what is done and what is open.
 *
 * @param steps with those of subagents, whose edits and commits count too
 */
record ProgressPoints(List<Step> steps, Timeline timeline, PointCollector points) {
    private static final int ERROR_LENGTH = 400;

    /** A later request adds as much to a summary's age as this many steps do. */
    private static final int STEPS_PER_REQUEST = 30;

    /** Returns the index of the summary; or -1. */
    int addSummary(Redactor redactor) {
        int at = timeline.last(index -> timeline.at(index).role() == Role.SUMMARY
                && !"recap".equals(timeline.at(index).entry().subtype()));
        if (at >= 0) {
            int age = timeline.steps().size() - at + STEPS_PER_REQUEST * timeline.requestsAfter(at);
            SummaryParts parts = SummaryParts.of(redactor.redact(timeline.text(at)));
            if (!parts.next().isBlank()) {
                points.text(
                        Topic.SUMMARY, timeline.at(at), "next steps" + asOf(at), parts.next(), fading(1600, age, 60));
            }
            if (!parts.rest().isBlank()) {
                points.outline(Topic.SUMMARY, timeline.at(at), "summary", parts.rest(), fading(1000, age, 100));
            }
        }
        return at;
    }

    /** Returns the index of the step that last changed the list; or -1. */
    int addTodoList() {
        TodoList list = TodoList.in(timeline.steps());
        for (boolean open : List.of(false, true)) {
            String lines = list.items().stream()
                    .filter(item -> item.isOpen() == open)
                    .map(item -> "[" + item.status().replace('_', ' ') + "] " + item.text())
                    .collect(joining("\n"));
            if (!lines.isEmpty()) {
                points.text(
                        Topic.TO_DO,
                        timeline.at(list.at()),
                        open ? "open" + asOf(list.at()) : "closed",
                        lines,
                        open ? 1200 : 250);
            }
        }
        return list.at();
    }

    /** Warns that the agent may since have done what it then meant to do. */
    private String asOf(int at) {
        int calls =
                timeline.where(index -> index > at && timeline.isCall(index)).size();
        return calls < 2 ? "" : ", as of " + calls + " calls ago";
    }

    /** Adds the reply that ended each turn before this index. */
    void addReports(int end) {
        List<Integer> reports = timeline.where(timeline::isPrompt).stream()
                .map(timeline::previous)
                .filter(index -> index < end && timeline.isReply(index))
                .toList();
        for (int i = 0; i < reports.size(); i++) {
            points.message(Topic.DONE, timeline.at(reports.get(i)), fading(300, reports.size() - 1 - i, 1));
        }
    }

    /** Returns the number of steps up to the last commit. */
    int addDeliveriesAndEdits() {
        List<Delivery> deliveries = Deliveries.of(steps);
        int committed = 0;
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery delivery = deliveries.get(i);
            points.text(
                    Topic.DONE,
                    delivery.step(),
                    delivery.kind().label(),
                    (delivery.id() + " " + delivery.title()).strip(),
                    fading(500, deliveries.size() - 1 - i, 2));
            committed = delivery.kind() == Delivery.Kind.COMMIT ? steps.indexOf(delivery.step()) + 1 : committed;
        }
        addEdits(Topic.DONE, "edited before the last commit", steps.subList(0, committed), 150);
        addEdits(
                Topic.OPEN,
                committed == 0 ? "edited, with no commit seen" : "edited since the last commit",
                steps.subList(committed, steps.size()),
                500);
        return committed;
    }

    private void addEdits(Topic topic, String label, List<Step> among, int weight) {
        List<Step> edits = among.reversed().stream()
                .filter(step -> !step.edited().isEmpty())
                .toList();
        if (!edits.isEmpty()) {
            points.text(
                    topic,
                    edits.getFirst(),
                    label,
                    points.paths(
                            edits.stream()
                                    .flatMap(step -> step.edited().stream())
                                    .toList(),
                            "\n"),
                    weight);
        }
    }

    /** A failure that a commit or another request followed was probably worked around. */
    void addTestsAndFailures(int committed) {
        Optional<Step> tests = steps.reversed().stream()
                .filter(step -> step.testsFailed().isPresent() && !step.wasRefused() && !step.wasInterrupted())
                .findFirst();
        tests.ifPresent(this::addTests);
        int request = timeline.last(timeline::isRequest);
        int since = Math.max(committed, request < 0 ? 0 : steps.indexOf(timeline.at(request)));
        for (FailedCalls.FailedCall failure : FailedCalls.find(steps).reversed()) {
            if (failure.fix() == null
                    && !failure.step().entry().metadata().delegated()
                    && !failure.step().equals(tests.orElse(null))) {
                int at = steps.indexOf(failure.step());
                addFailure(
                        failure.step(),
                        failure.step().toolAndOutcome(),
                        fading(at < since ? 80 : 400, steps.size() - at, 20));
            }
        }
    }

    private void addTests(Step run) {
        boolean editedSince = steps.subList(steps.indexOf(run) + 1, steps.size()).stream()
                .anyMatch(step -> !step.edited().isEmpty());
        String since = editedSince ? ", before later edits" : "";
        if (run.failed()) {
            addFailure(run, "last tests failed" + since, 500);
        } else if (!run.succeeded()) {
            points.call(Topic.OPEN, run, "last tests, with no outcome recorded" + since, 300);
        } else {
            points.call(editedSince ? Topic.OPEN : Topic.DONE, run, "last tests passed" + since, 300);
        }
    }

    private void addFailure(Step call, String label, int weight) {
        points.call(Topic.OPEN, call, label, weight);
        String output = call.output();
        if (!output.isBlank()) {
            points.part(Topic.OPEN, call, "error", output, ErrorLocator.find(output, ERROR_LENGTH), weight);
        }
    }
}
