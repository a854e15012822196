package dev.precedent.core.feature.handoff;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a session's handoff. */
final class HandoffBuilder {
    private HandoffBuilder() {}

    /** Reads the session up to {@code until}, or to its end if that is null. */
    static Handoff build(History history, Session session, ExcerptFactory excerpts, @Nullable Instant until)
            throws IOException {
        List<Step> steps = new StepReader(history, row -> true)
                .read(session).stream()
                        .filter(step -> !history.isAbandoned(step.entry()))
                        .filter(step -> until == null || step.entry().metadata().clock() < until.toEpochMilli())
                        .toList();
        Timeline timeline = new Timeline(steps, session.kind());
        PointCollector points = new PointCollector(excerpts.redactor(), session.project());
        IntentPoints intent = new IntentPoints(timeline, points);
        EndingPoints ending = new EndingPoints(timeline, points);
        ProgressPoints progress = new ProgressPoints(steps, timeline, points);

        // A message is quoted once, under the first topic that asks for it.
        ending.addWaiting();
        int plan = intent.addPlans();
        intent.addRequestAndGoal();
        intent.addIssue();
        progress.addReports(ending.start());
        intent.addDecisions(ending.start());
        int committed = progress.addDeliveriesAndEdits();
        progress.addTestsAndFailures(committed);
        int summary = progress.addSummary(excerpts.redactor());
        int todoList = progress.addTodoList();
        ending.addLastSteps();

        int request = timeline.last(timeline::isRequest);
        Set<Topic> outdated = EnumSet.noneOf(Topic.class);
        Map.of(Topic.PLAN, plan, Topic.SUMMARY, summary, Topic.TO_DO, todoList).forEach((topic, index) -> {
            if (index >= 0 && index < request) {
                outdated.add(topic);
            }
        });
        String branch =
                steps.isEmpty() ? null : steps.getLast().entry().metadata().branch();
        return new Handoff(
                excerpts.summary(session),
                excerpts.redactor().optionalLine(branch),
                timeline.stop(),
                points.byTopic(),
                outdated);
    }
}
