package dev.precedent.core.feature.handoff;

import dev.precedent.core.model.Outcome;
import dev.precedent.core.text.Acknowledgements;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A plan that the user agreed to: in a plan mode, or with a bare "ok" to the reply that proposed it.
 *
 * @param at the index of the step that holds it
 * @param approvedAt the index of the prompt that agreed to it; or {@code at}, if no prompt did
 * @param text not redacted
 */
record ApprovedPlan(int at, int approvedAt, String text) {
    /** Claude Code starts a fresh session with this prompt when a plan is approved with a clear. */
    private static final String PLAN_PROMPT = "Implement the following plan:";

    private static final String APPROVED_TEXT = "## Approved Plan";
    private static final Pattern PLAN_FILE = Pattern.compile("(?i)(?:.*[/\\\\])?(?:plans[/\\\\].*|plan)\\.md");
    private static final Pattern OTHER_ARGUMENTS =
            Pattern.compile("(?m)^(?:allowedPrompts|planFilePath|plan_path|plan_filename): ");
    private static final Pattern CLAUSE_END = Pattern.compile("[,.;!\\n，。、]| - ");
    private static final Pattern NO_APPROVAL = Pattern.compile(
            "(?iu)\\W*(?:no|nope|nein|non|нет|hi|hello|hey)(?!\\p{L}).*|.*(?:thank|thx|danke|merci|gracias|obrigad|grazie|спасибо|谢谢|ありがとう|いいえ|고마워)[^,.]*\\W*");

    /** A polite word that leads up to something else, or any first clause followed by a refusal. */
    private static final Pattern OBJECTION = Pattern.compile(
            "(?is)\\W*(?:please|pls|so|now|and|right|again)\\s*[,.]\\s*(?!go|do it|yes)\\w|[^,.;!\\n]{0,60}[,.;!\\n]\\W*(?:but |actually,? )?(?:no|wait|stop|hold (?:on|off)|not yet|(?:don['’]?t|do not) (?:do|go|proceed|start))\\b");

    /** Returns them in order. */
    static List<ApprovedPlan> in(Timeline timeline) {
        List<ApprovedPlan> plans = new ArrayList<>();
        for (int index = 0; index < timeline.steps().size(); index++) {
            String text = timeline.text(index);
            if (timeline.isPlan(index) && timeline.at(index).entry().outcome() == Outcome.OK) {
                plans.add(new ApprovedPlan(index, index, textOfCall(timeline, index)));
            } else if (timeline.isPrompt(index) && text.startsWith(PLAN_PROMPT)) {
                plans.add(new ApprovedPlan(index, index, text.substring(PLAN_PROMPT.length())));
            } else if (timeline.isPrompt(index) && approvesReply(timeline, index)) {
                int reply = timeline.answeredBy(index);
                plans.add(new ApprovedPlan(reply, index, timeline.text(reply)));
            }
        }
        return plans;
    }

    /** After a question, "yes, but keep the old flag" approves too. */
    private static boolean approvesReply(Timeline timeline, int prompt) {
        int reply = timeline.previous(prompt);
        String answer = timeline.endsWithQuestion(reply)
                ? CLAUSE_END.split(timeline.text(prompt), 2)[0]
                : timeline.text(prompt);
        return timeline.isReply(reply)
                && !answer.isBlank()
                && Acknowledgements.isBare(answer)
                && !NO_APPROVAL.matcher(answer).matches()
                && !OBJECTION.matcher(timeline.text(prompt)).lookingAt();
    }

    /** The result has the plan as the user edited it. Some agents give the tool nothing but the plan's file. */
    static String textOfCall(Timeline timeline, int call) {
        String output = timeline.at(call).output();
        if (output.contains(APPROVED_TEXT)) {
            return output.substring(output.indexOf(APPROVED_TEXT)).replaceFirst(".*", "");
        }
        String plan = OTHER_ARGUMENTS.split(timeline.text(call), 2)[0];
        int file = timeline.lastBefore(
                call, index -> timeline.at(index).files().stream().anyMatch(PLAN_FILE.asMatchPredicate()));
        return plan.strip().contains("\n") || file < 0 ? plan : timeline.text(file);
    }
}
