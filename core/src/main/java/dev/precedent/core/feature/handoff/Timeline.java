package dev.precedent.core.feature.handoff;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Acknowledgements;
import dev.precedent.core.text.Span;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The steps that a session's own agent and its user took, and how they relate. Steps are named by their index. */
final class Timeline {
    private static final Pattern ASKING_TOOL = Pattern.compile("AskUserQuestion|ask_user|request_user_input|question");
    private static final Pattern POLLING_TOOL = Pattern.compile("write_stdin|wait|read_bash|BashOutput");

    /** These commands set up the agent, and ask nothing of it. */
    private static final Pattern SESSION_COMMAND = Pattern.compile(
            "/(?:compact|clear|model?|effort|config|context|cost|status|rename|resume|add-dir|exit|quit)(?:\\s|$)");

    private static final Pattern QUESTION_ARGUMENT = Pattern.compile("\\bquestion: (.+)");
    private static final Pattern PLAN_TOOL = Pattern.compile("ExitPlanMode|exit_plan_mode|plan_exit");

    /** A question mark that at most a few short lines follow, such as the options to choose from. */
    private static final Pattern CLOSING_QUESTION =
            Pattern.compile("[?？][*_)]*(?:\\s.{0,160})?(?:\\n+[ \\t]*(?:[-*]|\\w[.)]) .*){0,6}\\s*\\z");

    private static final int LONG_MESSAGE = 400;

    private final List<Step> steps;
    private final SessionKind kind;

    Timeline(List<Step> steps, SessionKind kind) {
        this.steps = steps.stream()
                .filter(step ->
                        kind == SessionKind.SUBAGENT || !step.entry().metadata().delegated())
                .filter(step -> step.role() != Role.UNPARSED)
                .filter(step -> step.role() != Role.USER
                        || !SESSION_COMMAND.matcher(step.entry().text()).lookingAt())
                .toList();
        this.kind = kind;
    }

    List<Step> steps() {
        return steps;
    }

    Step at(int index) {
        return steps.get(index);
    }

    String text(int index) {
        return at(index).entry().text();
    }

    /** The indexes that pass a test, in order. */
    List<Integer> where(IntPredicate test) {
        return IntStream.range(0, steps.size()).filter(test).boxed().toList();
    }

    /** The last index before {@code end} that passes a test; or -1. */
    int lastBefore(int end, IntPredicate test) {
        int index = end - 1;
        while (index >= 0 && !test.test(index)) {
            index--;
        }
        return index;
    }

    int last(IntPredicate test) {
        return lastBefore(steps.size(), test);
    }

    boolean isPrompt(int index) {
        return at(index).isRequest(kind);
    }

    boolean isReply(int index) {
        return index >= 0 && at(index).role() == Role.ASSISTANT;
    }

    boolean isCall(int index) {
        return at(index).role() == Role.TOOL_CALL && !isPrompt(index);
    }

    /** Whether it is a prompt that says what to do, rather than "ok" or the answer to a question tool. */
    boolean isRequest(int index) {
        return isPrompt(index) && !Acknowledgements.isBare(text(index)) && !isQuestion(previous(index));
    }

    int requestsAfter(int index) {
        return (int)
                IntStream.range(index + 1, steps.size()).filter(this::isRequest).count();
    }

    boolean isQuestion(int index) {
        return index >= 0 && at(index).calls(ASKING_TOOL);
    }

    /** The first question of a call that asks the user, or the line with the last question of a reply. */
    Span question(int index) {
        String text = text(index);
        if (isReply(index)) {
            int mark = Math.max(text.lastIndexOf('?'), text.lastIndexOf('？'));
            return new Span(text.lastIndexOf('\n', mark) + 1, mark + 1);
        }
        Matcher argument = QUESTION_ARGUMENT.matcher(text);
        return argument.find() ? new Span(argument.start(1), argument.end(1)) : new Span(0, text.length());
    }

    boolean isPlan(int index) {
        return at(index).calls(PLAN_TOOL);
    }

    boolean endsWithQuestion(int index) {
        return isReply(index) && CLOSING_QUESTION.matcher(text(index)).find();
    }

    /** The prompt, reply or call before this step; or -1. */
    int previous(int index) {
        return lastBefore(index, other -> isPrompt(other) || isReply(other) || isCall(other));
    }

    /** The reply that a prompt answers; or -1. A short remark may have followed the reply that has the substance. */
    int answeredBy(int prompt) {
        int reply = previous(prompt);
        if (!isReply(reply)) {
            return -1;
        }
        int earlier = previous(reply);
        return isReply(earlier) && !isLong(reply) && isLong(earlier) ? earlier : reply;
    }

    boolean isLong(int index) {
        return text(index).length() > LONG_MESSAGE;
    }

    Stop stop() {
        int last = previous(steps.size());
        if (last < 0) {
            return Stop.EMPTY;
        }
        if (isPrompt(last)) {
            return Stop.UNANSWERED;
        }
        if (isReply(last)) {
            return endsWithQuestion(last) ? Stop.QUESTION : Stop.REPLIED;
        }
        List<Integer> unfinished = unfinishedCalls();
        if (!unfinished.isEmpty()) {
            return unfinished.stream().anyMatch(call -> isQuestion(call) || isPlan(call))
                    ? Stop.QUESTION
                    : Stop.MID_CALL;
        }
        return at(last).wasRefused() ? Stop.REFUSED : Stop.MID_TURN;
    }

    /** Those of the last calls that never ended. Several may have been made at once. */
    List<Integer> unfinishedCalls() {
        int last = previous(steps.size());
        if (last < 0 || !isCall(last)) {
            return List.of();
        }
        if (isPoll(last)) {
            return at(last).entry().outcome() == null || at(last).wasInterrupted()
                    ? List.of(polledBy(last))
                    : List.of();
        }
        int earlier = lastBefore(last, index -> !isCall(index) || isPoll(index) || endedBefore(at(index), at(last)));
        return where(index -> index > earlier && index <= last && isUnfinished(at(index)));
    }

    /** Whether it is a call that only waits for a command that is still running. */
    boolean isPoll(int index) {
        Step step = at(index);
        return step.calls(POLLING_TOOL)
                || (step.commandLines().isEmpty()
                        && step.call()
                                .filter(script -> script.labels().contains("write_stdin"))
                                .isPresent());
    }

    /** The latest command that has no outcome; or else the poll itself. */
    private int polledBy(int poll) {
        int running = lastBefore(
                poll,
                index -> isPrompt(index)
                        || (!at(index).commandLines().isEmpty()
                                && at(index).entry().outcome() == null));
        return running < 0 || isPrompt(running) ? poll : running;
    }

    private static boolean endedBefore(Step call, Step other) {
        return call.results().stream()
                .anyMatch(result -> result.location().line() < other.ref().line());
    }

    private static boolean isUnfinished(Step call) {
        return (call.entry().outcome() == null && call.results().isEmpty() && !TodoList.isChangedBy(call))
                || call.wasInterrupted();
    }
}
