package dev.precedent.core.feature.browse;

import dev.precedent.core.feature.activity.EditArguments;
import dev.precedent.core.feature.activity.ShownStep;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.RedactedEntry;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.index.History;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads the steps of a range of entries, and redacts and cuts their text.
 *
 * @param place the character that the target entry must show
 * @param whole whether to cut only what a browser could not lay out
 */
record StepLoader(
        History history,
        ExcerptFactory excerpts,
        Conversation conversation,
        @Nullable Ref place,
        boolean whole) {
    private static final int OUTPUT_LENGTH = 4000;
    private static final int MESSAGE_LENGTH = 40_000;
    private static final int WHOLE_LENGTH = 1_000_000;

    private record Shown(Entry original, Entry entry, boolean cut) {}

    List<StepPage.Item> load(int first, int end) throws IOException {
        List<StepPage.Item> steps = new ArrayList<>();
        for (int index = first; index < end; index++) {
            if (conversation.isShown(index) && conversation.stepOf(index, history) == index) {
                steps.add(step(index));
            }
        }
        return steps;
    }

    private StepPage.Item step(int index) throws IOException {
        Shown first = entry(index);
        List<Shown> results = new ArrayList<>();
        for (int result : conversation.resultsOf(index, history)) {
            results.add(entry(result));
        }
        Step step = new Step(first.entry(), results.stream().map(Shown::entry).toList());
        String ending = ShownStep.endingOf(
                new Step(first.original(), results.stream().map(Shown::original).toList()));
        return new StepPage.Item(
                index,
                new ShownStep(
                        step,
                        history.isAbandoned(first.entry()),
                        ending,
                        first.cut() ? List.of() : EditArguments.of(step)),
                first.cut() || results.stream().anyMatch(Shown::cut));
    }

    private Shown entry(int index) throws IOException {
        Entry entry = history.entries().load(conversation.rows().get(index));
        String text = entry.text();
        boolean isTarget = conversation.isTarget(index);
        boolean isOutput =
                entry.role() == Role.TOOL_RESULT || entry.role() == Role.SYSTEM || entry.role() == Role.UNPARSED;
        int length = whole ? WHOLE_LENGTH : isOutput && !isTarget ? OUTPUT_LENGTH : MESSAGE_LENGTH;
        int at = isTarget && place != null ? excerpts.indexOf(entry, place) : 0;
        Span span = text.length() <= length || at < length / 2
                ? TextBoundaries.from(text, 0, length)
                : TextBoundaries.around(text, new Span(at, at), length);
        String shown = (span.start() > 0 ? "… " : "")
                + excerpts.redactor().redactWithin(text, span)
                + (span.end() < text.length() ? " …" : "");
        return new Shown(entry, RedactedEntry.of(entry, shown, excerpts.redactor()), span.length() < text.length());
    }
}
