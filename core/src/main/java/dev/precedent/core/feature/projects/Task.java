package dev.precedent.core.feature.projects;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Headlines;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request and one day's work on it. Prompts such as "ok" or "commit it" continue the request before them.
 *
 * @param steps those that the filters select
 */
record Task(Step request, Optional<LocalDate> date, List<Step> steps) {

    private static final Pattern PUBLISHING = Pattern.compile(
            "(?i)(?=.*(?:commit|push|merge|\\bpr\\b|pull request))(?:\\W*+(?:ok|yes|now|please|then|and|git|can|you|commit|push|merge|create|open|make|a|the|pr|pull|request|it|this|that|these|them|all|everything|changes?|up|(?:in)?to \\S+)\\b)++\\W*");

    /** A few words that point back, as in "fix both" or "go ahead with the rename". */
    private static final Pattern REFERENCE = Pattern.compile(
            "(?i)(?:\\w+,? ){1,2}(?:it|this|that|them|these|those|all|both)\\W*|(?:go ahead|yes)\\b.{0,40}");

    private static final int MAX_FOLLOW_UP = 80;

    /** Splits a session's steps into tasks. */
    static List<Task> of(List<Step> steps, Predicate<Step> selected, ZoneId zone) {
        List<Task> tasks = new ArrayList<>();
        Step request = null;
        for (Step step : steps) {
            boolean startsTurn = step.role() == Role.USER
                    && step.ref().line() == step.entry().metadata().turn();
            if (request == null || (startsTurn && (request.role() != Role.USER || !isFollowUp(step)))) {
                request = step;
            }
            if (selected.test(step)) {
                long clock = step.entry().metadata().clock();
                Optional<LocalDate> date = clock == 0
                        ? Optional.empty()
                        : Optional.of(LocalDate.ofInstant(Instant.ofEpochMilli(clock), zone));
                // Work that runs past midnight belongs to the day of its prompt.
                if (tasks.isEmpty()
                        || !tasks.getLast().request().ref().equals(request.ref())
                        || (startsTurn && !tasks.getLast().date().equals(date))) {
                    tasks.add(new Task(request, date, new ArrayList<>()));
                }
                tasks.getLast().steps().add(step);
            }
        }
        return tasks;
    }

    private static boolean isFollowUp(Step prompt) {
        String text = prompt.entry().text();
        return Headlines.saysNothing(text)
                || (text.length() <= MAX_FOLLOW_UP
                        && (PUBLISHING.matcher(text).matches()
                                || REFERENCE.matcher(text).matches()));
    }

    long filesEdited() {
        return edits(steps).distinct().count();
    }

    long calls() {
        return steps.stream().filter(step -> step.call().isPresent()).count();
    }

    /** The last reply of the exchange with the most edits, or of the longest if none has any. */
    Optional<Step> report() {
        Collection<List<Step>> exchanges = steps.stream()
                .collect(groupingBy(step -> step.entry().metadata().turn(), LinkedHashMap::new, toList()))
                .values();
        return exchanges.stream()
                .filter(exchange -> lastReply(exchange).isPresent())
                .max(Comparator.<List<Step>>comparingLong(
                                exchange -> edits(exchange).count())
                        .thenComparingInt(List::size))
                .flatMap(Task::lastReply);
    }

    private static Stream<String> edits(List<Step> steps) {
        return steps.stream().flatMap(step -> step.edited().stream());
    }

    /** A reply that comes before an edit, a command or a read only announces that work, so it does not count. */
    private static Optional<Step> lastReply(List<Step> exchange) {
        return exchange.reversed().stream()
                .filter(step -> !step.entry().metadata().delegated())
                .takeWhile(
                        step -> !step.calls(ToolKind.EDIT) && !step.calls(ToolKind.SHELL) && !step.calls(ToolKind.READ))
                .filter(step -> step.role() == Role.ASSISTANT)
                .findFirst();
    }
}
