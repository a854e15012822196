package dev.precedent.cli.export;

import static dev.precedent.cli.html.Html.escape;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.html.StepHtml;
import dev.precedent.cli.render.Amounts;
import dev.precedent.cli.render.DigestView;
import dev.precedent.cli.render.StepText;
import dev.precedent.core.feature.activity.ShownStep;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Renders one session as an HTML article. */
record SessionHtml(ExportedSession exported, Captions captions) {
    /** At least this many consecutive steps are collapsed into one group. */
    private static final int MIN_GROUP_SIZE = 5;

    private static final int MIN_OUTLINE_SIZE = 3;

    /** Writes a step at a time, since a long session makes hundreds of megabytes. */
    void writeTo(Consumer<String> out) {
        out.accept("<article>\n<h1>%s</h1>\n<dl>".formatted(escape(Captions.title(exported.session()))));
        captions.headerFields(exported)
                .forEach((label, value) -> out.accept("<dt>%s</dt><dd>%s</dd>".formatted(label, escape(value))));
        out.accept("</dl>\n<details class=\"digest\"><summary>Digest · %s</summary><pre>%s</pre></details>\n"
                .formatted(
                        digestSummary(exported.digest()), escape(DigestView.of(exported.digest(), captions.style()))));
        out.accept(outline());
        List<Step> group = new ArrayList<>();
        Set<Ref> anchored = new HashSet<>();
        for (Step step : exported.steps()) {
            if (StepText.isFolded(step)) {
                group.add(step);
            } else {
                writeGroup(group, anchored, out);
                out.accept(step(step, anchored));
                group.clear();
            }
        }
        writeGroup(group, anchored, out);
        out.accept("</article>\n");
    }

    private static String digestSummary(Digest digest) {
        return String.join(
                ", ",
                digest.importance().label(),
                Amounts.count(digest.changed().total(), "file") + " changed",
                Amounts.count(digest.commands().total(), "command"),
                Amounts.count(digest.failures().total(), "failure"));
    }

    private String outline() {
        List<String> prompts = exported.steps().stream()
                .filter(step -> step.role() == Role.USER)
                .map(step -> "<li><a href=\"#%s\">%s</a></li>\n"
                        .formatted(step.ref().record(), escape(StepText.summary(step))))
                .toList();
        return prompts.size() < MIN_OUTLINE_SIZE
                ? ""
                : "<nav class=\"outline\" aria-label=\"Prompts\"><ol>\n" + String.join("", prompts) + "</ol></nav>\n";
    }

    private void writeGroup(List<Step> group, Set<Ref> anchored, Consumer<String> out) {
        boolean collapsed = group.size() >= MIN_GROUP_SIZE;
        if (collapsed) {
            long failed = group.stream().filter(Step::failed).count();
            out.accept("<details class=\"run\"><summary>%d steps%s</summary>\n"
                    .formatted(group.size(), failed == 0 ? "" : ", " + failed + " failed"));
        }
        group.forEach(step -> out.accept(step(step, anchored)));
        if (collapsed) {
            out.accept("</details>\n");
        }
    }

    /** The first step of a record has its anchor. */
    private String step(Step step, Set<Ref> anchored) {
        String html = new StepHtml(captions.style(), ref -> "#" + ref)
                .of(ShownStep.of(step, exported.abandoned().contains(step.ref())));
        String results = step.results().stream()
                .map(result -> result.location().ref())
                .filter(ref -> !ref.equals(step.ref()) && anchored.add(ref))
                .map(ref -> "<a id=\"" + ref.record() + "\"></a>")
                .collect(joining());
        return results
                + (anchored.add(step.ref())
                        ? "<div id=\"%s\">%s</div>".formatted(step.ref().record(), html)
                        : html);
    }
}
