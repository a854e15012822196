package dev.precedent.core.feature.digest;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.activity.Actions;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.digest.Digest.Item;
import dev.precedent.core.feature.digest.Digest.TopItems;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Builds one digest. The length limits here add up to about 6,000 characters of text. */
public final class DigestBuilder {
    private static final int MAX_REQUESTS = 4;
    private static final int MAX_CHANGED_FILES = 10;
    private static final int MAX_READ_FILES = 5;
    private static final int MAX_FAILURES = 4;
    private static final int MAX_SUMMARIES = 2;
    private static final int MAX_COMMANDS = 6;

    private static final int GOAL_LENGTH = 420;
    private static final int LATEST_REQUEST_LENGTH = 600;
    private static final int REQUEST_LENGTH = 220;
    private static final int OUTCOME_LENGTH = 800;
    private static final int LATEST_SUMMARY_LENGTH = 500;
    private static final int SUMMARY_LENGTH = 200;
    private static final int COMMAND_LENGTH = 100;
    private static final int FAILED_CALL_LENGTH = 90;
    private static final int ERROR_LENGTH = 120;
    private static final int CALL_LENGTH = 120;
    private static final int LABEL_LENGTH = 40;
    private static final int PATH_LENGTH = 90;

    private static final Set<String> READERS = Set.of("cat", "nl", "head", "tail", "sed", "less", "bat");

    private final Session session;
    private final ExcerptFactory excerpts;
    private final Redactor redactor;
    private final List<Step> steps;

    /** As {@code sessions} counts: with the branches that were undone, and without what a rewrite dropped. */
    private final Counts counts;

    /** Branches that were undone are left out. */
    public DigestBuilder(History history, Session session, List<Step> steps, ExcerptFactory excerpts) {
        this.session = session;
        this.excerpts = excerpts;
        this.steps = steps.stream()
                .filter(step -> !history.isAbandoned(step.entry()))
                .toList();
        redactor = excerpts.redactor();
        counts = steps.stream()
                .map(Step::entry)
                .filter(entry -> !history.catalog().isReplaced(entry.location().source()))
                .map(Counts::of)
                .reduce(Counts.ZERO, Counts::plus);
    }

    public Digest build(boolean withConversation) {
        List<Step> requests =
                steps.stream().filter(step -> step.isRequest(session.kind())).toList();
        List<Step> replies = undelegated(Role.ASSISTANT);
        List<Step> summaries = undelegated(Role.SUMMARY).reversed();
        List<FailedCalls.FailedCall> failures = FailedCalls.find(steps);
        List<Item> last = new ArrayList<>();
        for (Step request : requests.reversed().subList(0, Math.min(MAX_REQUESTS, requests.size()))) {
            last.add(quote(request, last.isEmpty() ? LATEST_REQUEST_LENGTH : REQUEST_LENGTH));
        }
        return new Digest(
                excerpts.summary(session),
                Importance.of(session.counts()),
                requests.isEmpty() ? null : quote(goal(requests), GOAL_LENGTH),
                last,
                replies.isEmpty() ? null : quote(replies.getLast(), OUTCOME_LENGTH),
                !requests.isEmpty()
                        && (replies.isEmpty()
                                || steps.lastIndexOf(requests.getLast()) > steps.lastIndexOf(replies.getLast())),
                files(Step::edited, MAX_CHANGED_FILES),
                files(DigestBuilder::filesRead, MAX_READ_FILES),
                (int) counts.edits(),
                commands(),
                new TopItems<>(
                        failures.stream().limit(MAX_FAILURES).map(this::failure).toList(), (int) counts.failures()),
                (int) failures.stream().filter(failure -> failure.fix() == null).count(),
                new TopItems<>(
                        summaries.stream()
                                .limit(MAX_SUMMARIES)
                                .map(step -> quote(
                                        step,
                                        step.equals(summaries.getFirst()) ? LATEST_SUMMARY_LENGTH : SUMMARY_LENGTH))
                                .toList(),
                        summaries.size()),
                withConversation ? conversation() : List.of());
    }

    /** A session may open with a greeting or a slash command, which says nothing about its goal. */
    private static Step goal(List<Step> requests) {
        return requests.stream()
                .limit(3)
                .filter(step -> step.entry().text().length() >= 15)
                .findFirst()
                .orElse(requests.getFirst());
    }

    private List<Step> undelegated(Role role) {
        return steps.stream()
                .filter(step -> step.role() == role && !step.entry().metadata().delegated())
                .toList();
    }

    /** Files by how often they were used, each with the ref of its last use. */
    private TopItems<Item> files(Function<Step, List<String>> filesOf, int limit) {
        Map<String, List<Step>> touched = new LinkedHashMap<>();
        for (Step step : steps.reversed()) {
            filesOf.apply(step)
                    .forEach(file -> touched.computeIfAbsent(
                                    RecordedPaths.relative(session.project(), file), name -> new ArrayList<>())
                            .add(step));
        }
        List<Item> shown = touched.entrySet().stream()
                .sorted(comparingInt(file -> -file.getValue().size()))
                .limit(limit)
                .map(file -> path(file.getValue().getFirst(), file.getValue().size() + "x", file.getKey()))
                .toList();
        return new TopItems<>(shown, touched.size());
    }

    /** A long path is cut at the front, since its end is the most informative part. */
    private Item path(Step step, String label, String file) {
        String shown = redactor.line(file);
        return new Item(
                step.ref(),
                step.entry().metadata().time(),
                label,
                shown.length() <= PATH_LENGTH
                        ? shown
                        : "…" + shown.substring(Unicode.boundary(shown, shown.length() - PATH_LENGTH)),
                false);
    }

    /** Some agents read only through the shell. */
    private static List<String> filesRead(Step step) {
        if (step.entry().outcome() == Outcome.ERROR) {
            return List.of();
        }
        if (step.call()
                .filter(tool ->
                        tool.is(ToolKind.READ) && tool.name().matches("(?i)(notebook)?read(_file)?|view(_image)?"))
                .isPresent()) {
            return step.entry().text().lines().limit(1).toList();
        }
        return step.commands().stream()
                .filter(command ->
                        READERS.contains(command.program()) && !command.writesFile() && !command.hasFlag('i'))
                .flatMap(command ->
                        command.operands().stream().skip(command.program().equals("sed") ? 1 : 0))
                .filter(word -> word.matches("[\\w./@-]*[A-Za-z][\\w./@-]*"))
                .toList();
    }

    /** The last few distinct commands, preferring those that do more than inspect files. */
    private TopItems<Item> commands() {
        List<Step> all =
                steps.stream().filter(step -> !step.commandLines().isEmpty()).toList();
        List<Step> significant =
                all.stream().filter(step -> !Actions.of(step).isEmpty()).toList();
        Set<String> seen = new HashSet<>();
        List<Item> shown = (significant.isEmpty() ? all : significant)
                .reversed().stream()
                        .filter(step -> seen.add(step.commandLines().getFirst()))
                        .limit(MAX_COMMANDS)
                        .map(step -> call(step, COMMAND_LENGTH))
                        .toList();
        return new TopItems<>(shown.reversed(), (int) counts.commands());
    }

    private Digest.Failure failure(FailedCalls.FailedCall failed) {
        Step step = failed.step();
        return new Digest.Failure(
                call(step, FAILED_CALL_LENGTH),
                oneLine(item(step, "", step.output(), failed.errorAt(), ERROR_LENGTH))
                        .text(),
                failed.fix() == null ? null : failed.fix().ref());
    }

    private List<Item> conversation() {
        return steps.stream()
                .filter(step -> step.role().isConversation() || step.role() == Role.TOOL_CALL)
                .map(step -> step.role().isConversation() || step.isRequest(session.kind())
                        ? quote(step, Integer.MAX_VALUE)
                        : call(step, CALL_LENGTH))
                .toList();
    }

    private Item quote(Step step, int length) {
        Item item = item(
                step,
                requireNonNullElse(step.entry().subtype(), step.role().label()),
                step.entry().text(),
                0,
                length);
        return length == Integer.MAX_VALUE ? item : oneLine(item);
    }

    private Item call(Step step, int length) {
        String label = Unicode.abbreviate(redactor.line(step.toolAndOutcome()), LABEL_LENGTH);
        return step.files().isEmpty()
                ? oneLine(item(
                        step,
                        label,
                        step.commandLines().isEmpty()
                                ? step.entry().text()
                                : step.commandLines().getFirst(),
                        0,
                        length))
                : path(
                        step,
                        label,
                        RecordedPaths.relative(session.project(), step.files().getFirst()));
    }

    /** Redaction and escaping can lengthen the text, so it is cut again afterwards. */
    private Item item(Step step, String label, String text, int from, int length) {
        Redactor.Redacted redacted = redactor.redact(text, TextBoundaries.from(text, from, length), List.of());
        String shown = redacted.text()
                .substring(0, Unicode.boundary(redacted.text(), Math.clamp(length + 20L, 0, Integer.MAX_VALUE)));
        return new Item(
                step.ref(),
                step.entry().metadata().time(),
                label,
                shown.strip(),
                redacted.source().end() < text.length()
                        || shown.length() < redacted.text().length());
    }

    private static Item oneLine(Item item) {
        return new Item(item.ref(), item.time(), item.label(), item.text().replaceAll("\\s+", " "), item.truncated());
    }
}
