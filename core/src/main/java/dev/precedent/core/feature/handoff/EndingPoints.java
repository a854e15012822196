package dev.precedent.core.feature.handoff;

import static dev.precedent.core.feature.handoff.PointCollector.fading;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.List;

/** Selects how the session ended: what was left waiting, and the last steps. */
record EndingPoints(Timeline timeline, PointCollector points) {
    private static final int MAX_STEPS = 400;

    /** With fewer steps since the latest request, the turn before it is shown too. */
    private static final int MIN_STEPS = 5;

    /** Only so many of the last calls are shown with their output. */
    private static final int MAX_OUTPUTS = 40;

    void addWaiting() {
        for (int index : timeline.unfinishedCalls()) {
            Step call = timeline.at(index);
            if (timeline.isPlan(index)) {
                points.outline(
                        Topic.WAITING, call, "plan, not yet approved", ApprovedPlan.textOfCall(timeline, index), 2500);
            } else if (timeline.isQuestion(index)) {
                points.text(Topic.WAITING, call, "question", timeline.text(index), 1500);
            } else {
                points.text(Topic.WAITING, call, call.toolAndOutcome(), timeline.text(index), 800);
            }
        }
    }

    /** The index of the first of the last steps. */
    int start() {
        int end = timeline.steps().size();
        int request = timeline.last(timeline::isRequest);
        if (end - request <= MIN_STEPS && request > 0) {
            request = timeline.lastBefore(request, timeline::isRequest);
        }
        return Math.max(request + 1, end - MAX_STEPS);
    }

    void addLastSteps() {
        int start = start();
        int end = timeline.steps().size();
        int lastWords = timeline.last(index -> timeline.at(index).role() == Role.THINKING || timeline.isReply(index));
        List<Integer> replies = timeline.where(index -> index >= start && timeline.isReply(index));
        List<Integer> calls = timeline.where(index -> index >= start && isWorthShowing(index));
        List<Integer> unfinished = timeline.unfinishedCalls();
        for (int index = start; index < end; index++) {
            Step step = timeline.at(index);
            int age = end - 1 - index;
            if (timeline.isReply(index)) {
                points.messageOrMention(
                        Topic.LAST_STEPS,
                        step,
                        replyWeight(index, age, replies.reversed().indexOf(index)));
            } else if (timeline.isPrompt(index) || index == lastWords || step.role() == Role.SUMMARY) {
                points.messageOrMention(Topic.LAST_STEPS, step, fading(700, age, 4));
            } else if (unfinished.contains(index)) {
                points.call(Topic.LAST_STEPS, step, step.toolAndOutcome() + ", no result", 300);
            } else if (calls.contains(index)) {
                addCall(step, calls.reversed().indexOf(index));
            } else if (step.role() == Role.TOOL_RESULT) {
                points.output(Topic.LAST_STEPS, step.entry(), fading(600, age, 2));
            }
        }
    }

    /** Whether it is a call, other than an update of the to-do list or a poll that brought nothing. */
    private boolean isWorthShowing(int index) {
        Step step = timeline.at(index);
        return timeline.isCall(index)
                && !TodoList.isChangedBy(step)
                && !(timeline.isPoll(index) && step.results().isEmpty());
    }

    /** The first reply to a prompt says what the agent means to do, and a long one tends to report findings. */
    private int replyWeight(int reply, int age, int laterReplies) {
        if (laterReplies == 0) {
            return 600 + fading(1400, age, 2);
        }
        int before = timeline.lastBefore(reply, index -> timeline.isPrompt(index) || timeline.isReply(index));
        int weight = fading(Math.min(1500, 400 + 4 * timeline.text(reply).length()), laterReplies, 1);
        return before >= 0 && timeline.isPrompt(before) ? Math.max(weight, 400) : weight;
    }

    /** A result matters most while the agent has not yet acted on it. */
    private void addCall(Step call, int age) {
        ToolUse tool = call.call().orElseThrow();
        boolean reads = tool.is(ToolKind.READ) || tool.viewsFiles();
        int weight = fading(reads ? 500 : 900, age, 1);
        points.call(Topic.LAST_STEPS, call, call.toolAndOutcome(), weight);
        boolean routine = reads || !call.files().isEmpty() || call.wasRefused();
        if ((call.failed() || !routine) && !call.results().isEmpty() && age < MAX_OUTPUTS) {
            points.output(
                    Topic.LAST_STEPS,
                    call.results().getLast(),
                    tool.is(ToolKind.AGENT) ? weight : fading(weight * 2 / 3, age, 2));
        }
    }
}
