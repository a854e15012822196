package dev.precedent.core.feature.handoff;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects the points of one handoff. Text is redacted whole, before any of it is cut. A weight is about the number of
 * characters that a point gets when the budget is 6,000.
 */
final class PointCollector {

    private static final int MIN_CALL_LENGTH = 120;
    private static final int MAX_CALL_LENGTH = 300;
    private static final int LABEL_LENGTH = 60;

    /** What Gemini CLI writes around a command's output. */
    private static final Pattern GEMINI_FIELDS = Pattern.compile(
            "(?s)\\ACommand: .*?\\nOutput: |\\nError: \\(none\\)|\\nExit Code: 0|\\n(?:Signal|Background PIDs|Process Group PGID): [^\\n]*");

    private final Redactor redactor;
    private final @Nullable String project;
    private final List<Point> points = new ArrayList<>();

    /** The weights of the messages that have been added. */
    private final Map<Entry.Location, Integer> quoted = new HashMap<>();

    PointCollector(Redactor redactor, @Nullable String project) {
        this.redactor = redactor;
        this.project = project;
    }

    /** The weight of an item that {@code age} newer ones follow. It is halved when the age is {@code halfAt}. */
    static int fading(int weight, int age, int halfAt) {
        return Math.max(1, weight * halfAt / (halfAt + age));
    }

    /** Adds text of which the start matters most. */
    void text(Topic topic, Step step, String label, String text, int weight) {
        add(topic, step, label, Quotation.keepingStart(redactor.redact(text)), weight);
    }

    /** Adds a part of a text, which is redacted together with what surrounds it. */
    void part(Topic topic, Step step, String label, String text, Span part, int weight) {
        add(
                topic,
                step,
                label,
                Quotation.keepingStart(redactor.redact(text, part, List.of()).text()),
                weight);
    }

    /** Adds a prompt, a reply or some thinking, unless it has been added. */
    void message(Topic topic, Step step, int weight) {
        if (quoted.putIfAbsent(step.entry().location(), weight) == null) {
            add(
                    topic,
                    step,
                    speaker(step),
                    Quotation.keepingEnds(redactor.redact(step.entry().text())),
                    weight);
        }
    }

    /** The same, but a message that has been added is mentioned, for as long as it is itself shown. */
    void messageOrMention(Topic topic, Step step, int weight) {
        Integer first = quoted.get(step.entry().location());
        if (first == null) {
            message(topic, step, weight);
        } else {
            text(topic, step, speaker(step), "(quoted above)", Math.min(first, weight));
        }
    }

    boolean hasMessage(Step step) {
        return quoted.containsKey(step.entry().location());
    }

    void outline(Topic topic, Step step, String label, String text, int weight) {
        quoted.merge(step.entry().location(), weight, Math::max);
        add(topic, step, label, Quotation.keepingOutline(redactor.redact(text)), weight);
    }

    /** Adds a call on one line: its files, its commands, or else the start of its arguments. */
    void call(Topic topic, Step step, String label, int weight) {
        String what = !step.files().isEmpty()
                ? paths(step.files(), ", ")
                : step.commandLines().isEmpty() ? " " + step.entry().text() : String.join("; ", step.commandLines());
        String line = Unicode.abbreviate(
                withoutProject(redactor.redact(what)), Math.clamp(weight / 2, MIN_CALL_LENGTH, MAX_CALL_LENGTH));
        add(topic, step, label, Quotation.whole(line), weight);
    }

    private String withoutProject(String command) {
        return project == null
                ? command
                : command.replace("cd " + project + " && ", "").replace(" " + project + "/", " ");
    }

    /** Adds a call's result. A log ends with its outcome, so both ends are kept. */
    void output(Topic topic, Entry result, int weight) {
        String text = redactor.redact(result.text());
        String output = text.contains("\nProcess Group PGID: ")
                ? GEMINI_FIELDS.matcher(text).replaceAll("")
                : text;
        points.add(new Point(topic, result.location().ref(), "output", Quotation.keepingEnds(output), weight));
    }

    String paths(List<String> files, String separator) {
        return files.stream()
                .map(file -> RecordedPaths.relative(project, file))
                .distinct()
                .collect(joining(separator));
    }

    private static String speaker(Step step) {
        return step.role() == Role.TOOL_CALL ? "task" : step.role().label();
    }

    private void add(Topic topic, Step step, String label, Quotation text, int weight) {
        points.add(new Point(topic, step.ref(), Unicode.abbreviate(redactor.line(label), LABEL_LENGTH), text, weight));
    }

    List<Point> byTopic() {
        return points.stream().sorted(comparing(Point::topic)).toList();
    }
}
