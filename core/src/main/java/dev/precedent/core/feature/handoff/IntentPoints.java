package dev.precedent.core.feature.handoff;

import static dev.precedent.core.feature.handoff.PointCollector.fading;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.List;
import java.util.regex.Pattern;

/** Selects what the user wants: the latest request, approved plans, the goal and decisions. */
record IntentPoints(Timeline timeline, PointCollector points) {

    /** This many steps age a decision as much as one later prompt does. */
    private static final int STEPS_PER_PROMPT = 40;

    private static final Pattern CONSTRAINT = Pattern.compile(
            "(?i)\\b(?:don['’]?t|do not|never|always|must|instead|only|without|no need|stop|keep|prefer|make sure|wrong|revert)\\b|\\Ano\\b");
    private static final Pattern CHOICE = Pattern.compile(
            "(?i)\\b(?:(?:I|we)(?:['’]ve| have)? (?:decided|chose|opted)|(?:I|we)(?:['’]ll| will) (?:use|keep) .{0,120}(?:instead of|rather than|because)|going with|root cause(?: is|:))");

    private static final Pattern ISSUE_COMMAND =
            Pattern.compile("\\A(?:cd \\S+ && )?(?:(?:gh|glab|jira|linear) issue view|bd show) ");
    private static final Pattern ISSUE_TOOL = Pattern.compile("(?i).*(?:(?:get|fetch)_?(?:jira)?_?issue|issue_read)");

    /** Returns the index of the last approval; or -1. */
    int addPlans() {
        List<ApprovedPlan> plans = ApprovedPlan.in(timeline);
        for (int i = 0; i < plans.size(); i++) {
            ApprovedPlan plan = plans.get(i);
            Step step = timeline.at(plan.at());
            int age = timeline.requestsAfter(plan.approvedAt()) + plans.size() - 1 - i;
            if (plan.approvedAt() == plan.at()) {
                points.outline(Topic.PLAN, step, "plan", plan.text(), fading(2000, age, 2));
            } else {
                int weight = timeline.isLong(plan.at()) ? fading(1800, age, 1) : fading(600, age, 1);
                points.outline(Topic.PLAN, step, "assistant", plan.text(), weight);
                points.message(Topic.PLAN, timeline.at(plan.approvedAt()), weight);
            }
        }
        return plans.isEmpty() ? -1 : plans.getLast().approvedAt();
    }

    void addRequestAndGoal() {
        List<Integer> requests = timeline.where(timeline::isRequest);
        if (requests.isEmpty()) {
            return;
        }
        int latest = requests.getLast();
        // A session may open with a slash command or a word or two, which say nothing about its goal.
        int goal = requests.stream()
                .limit(3)
                .filter(request -> timeline.text(request).length() >= 15)
                .findFirst()
                .orElse(latest);
        int before = timeline.answeredBy(latest);
        if (before >= 0) {
            points.message(
                    Topic.REQUEST,
                    timeline.at(before),
                    timeline.isLong(latest)
                            ? 250
                            : fading(1000, timeline.steps().size() - latest, 60));
        }
        points.message(Topic.REQUEST, timeline.at(latest), 2200);
        if (goal != latest && !points.hasMessage(timeline.at(goal))) {
            points.message(Topic.GOAL, timeline.at(goal), 700);
        }
    }

    /** A request such as "fix issue 12" leaves the task's description to a call that reads it. */
    void addIssue() {
        int read = timeline.last(index -> timeline.at(index).entry().outcome() == Outcome.OK
                && !timeline.at(index).results().isEmpty()
                && readsIssue(timeline.at(index)));
        if (read >= 0) {
            Step call = timeline.at(read);
            int weight = fading(700, timeline.requestsAfter(read) * 4, 1);
            points.call(Topic.ISSUE, call, call.toolAndOutcome(), weight);
            points.outline(Topic.ISSUE, call, "output", call.output(), weight);
        }
    }

    private static boolean readsIssue(Step call) {
        return call.calls(ISSUE_TOOL)
                || (call.commandLines().stream().anyMatch(ISSUE_COMMAND.asPredicate())
                        && call.commands().stream().noneMatch(SimpleCommand::writesFile));
    }

    /** Adds the prompts that are not quoted elsewhere, and the choices stated in the replies before this index. */
    void addDecisions(int lastSteps) {
        int age = timeline.where(timeline::isPrompt).size();
        for (int index = 0; index < timeline.steps().size(); index++) {
            if (timeline.isPrompt(index)) {
                addPrompt(index, --age + (timeline.steps().size() - index) / STEPS_PER_PROMPT);
            } else if (index < lastSteps && timeline.isReply(index) && !points.hasMessage(timeline.at(index))) {
                addChoice(index, age);
            }
        }
    }

    private void addPrompt(int index, int age) {
        Step prompt = timeline.at(index);
        if (points.hasMessage(prompt)) {
            return;
        }
        int before = timeline.previous(index);
        int weight = fading(450, age, 3);
        if (timeline.isQuestion(before) || (!timeline.isRequest(index) && timeline.endsWithQuestion(before))) {
            addAnswer(before, prompt, 2 * weight);
        } else if (before >= 0 && timeline.at(before).wasRefused()) {
            Step refused = timeline.at(before);
            points.call(Topic.DECISIONS, refused, refused.toolAndOutcome(), weight);
            points.message(Topic.DECISIONS, prompt, 2 * weight);
        } else if (timeline.isRequest(index)) {
            points.message(
                    Topic.DECISIONS,
                    prompt,
                    CONSTRAINT.matcher(timeline.text(index)).find() ? 2 * weight : weight);
        }
    }

    /** Most agents record an answer with its question, and then it is not repeated. */
    private void addAnswer(int asked, Step answer, int weight) {
        String text = timeline.text(asked);
        Span question = timeline.question(asked);
        if (!answer.entry().text().contains(text.substring(question.start(), question.end()))) {
            points.part(Topic.DECISIONS, timeline.at(asked), "question", text, question, weight);
        }
        points.message(Topic.DECISIONS, answer, weight);
    }

    private void addChoice(int reply, int age) {
        String text = timeline.text(reply);
        Sentences.of(text, new Span(0, text.length())).stream()
                .filter(sentence -> CHOICE.matcher(text)
                        .region(sentence.start(), sentence.end())
                        .find())
                .findFirst()
                .ifPresent(sentence -> points.part(
                        Topic.DECISIONS, timeline.at(reply), "assistant", text, sentence, fading(130, age, 2)));
    }
}
