package dev.precedent.cli.html;

import static dev.precedent.cli.html.Html.escape;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.render.StepText;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.feature.activity.ShownStep;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Renders a message as a section, and any other step as a folded line.
 *
 * @param address gives the address of a ref
 */
public record StepHtml(Style style, UnaryOperator<String> address) {
    /** An edit of up to this many lines is shown unfolded. */
    private static final int SHORT_EDIT = 16;

    public String of(ShownStep shown) {
        Step step = shown.step();
        String classes = "step " + step.role().label() + (shown.abandoned() ? " undone" : "");
        String caveats = StepText.caveats(step, shown.abandoned()).stream()
                .map(caveat -> "<em>" + caveat + "</em>")
                .collect(joining());
        return StepText.isFolded(step) ? folded(shown, classes, caveats) : message(step, classes, caveats);
    }

    private String message(Step step, String classes, String caveats) {
        String text = step.entry().text();
        return "<section class=\"%s\"><header><b>%s</b>%s%s</header>%s</section>\n"
                .formatted(
                        classes,
                        escape(StepText.name(step)),
                        caveats,
                        citation(step.entry()),
                        step.role() == Role.USER
                                ? "<div class=\"typed\">" + escape(text) + "</div>"
                                : "<div class=\"markdown\">" + MarkdownHtml.of(text) + "</div>");
    }

    private String folded(ShownStep shown, String classes, String caveats) {
        Step step = shown.step();
        List<Edit> edits = shown.edits();
        DiffHtml diff = new DiffHtml(edits);
        String recorded =
                text(step.entry()) + step.results().stream().map(StepHtml::text).collect(joining());
        String ending = shown.ending();
        boolean open = !edits.isEmpty()
                && diff.changedLines() <= SHORT_EDIT
                && (ending.isEmpty() || ending.equals(Outcome.OK.label()));
        return "<details class=\"%s\"%s><summary><b>%s</b><code>%s</code>%s%s%s</summary>%s<footer>%s</footer></details>\n"
                .formatted(
                        classes,
                        open ? " open" : "",
                        escape(StepText.name(step)),
                        escape(StepText.summary(step)),
                        edits.isEmpty() ? "" : diff.counts(),
                        caveats,
                        ending.isEmpty()
                                ? ""
                                : "<span class=\"outcome %s\">%s</span>".formatted(ending.replace(' ', '-'), ending),
                        edits.isEmpty()
                                ? recorded
                                : diff.diffs() + "<details><summary>As recorded</summary>" + recorded + "</details>",
                        citation(step.entry())
                                + step.results().stream()
                                        .map(result -> " result " + link(result))
                                        .collect(joining()));
    }

    private static String text(Entry entry) {
        return entry.text().isBlank()
                ? ""
                : "<pre class=\"%s\">%s</pre>".formatted(entry.role().label(), escape(entry.text()));
    }

    private String citation(Entry entry) {
        Instant time = entry.metadata().time();
        return (time == null ? "" : "<time>" + style.dateAndTime(time) + "</time>") + link(entry);
    }

    private String link(Entry entry) {
        String ref = entry.location().ref().record();
        return "<a class=\"ref\" href=\"%s\">%s</a>".formatted(escape(address.apply(ref)), ref);
    }
}
