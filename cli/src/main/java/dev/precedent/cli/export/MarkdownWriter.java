package dev.precedent.cli.export;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.html.Html;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.cli.render.DigestView;
import dev.precedent.cli.render.StepText;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Outcome;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes sessions as one Markdown file. Transcript text goes in code, where no renderer treats it as markup. */
record MarkdownWriter(Consumer<String> out, Optional<String> title, Style style) implements Exporter.Sink {
    @Override
    public void begin(int sessions, Coverage coverage) {
        out.accept("<!-- " + ExportFiles.MARKER + " -->\n"
                + title.map(text -> "# " + Html.escape(text).replace('\n', ' ') + "\n")
                        .orElse("") + "\n" + ExportFiles.MARKER + "; " + code(CoverageView.text(coverage)) + "\n");
    }

    @Override
    public void add(ExportedSession exported) {
        Captions captions = new Captions(style);
        String level = title.isPresent() ? "##" : "#";
        StringBuilder text = new StringBuilder("\n" + level + " " + code(Captions.title(exported.session())) + "\n\n");
        captions.headerFields(exported)
                .forEach((label, value) -> text.append("- ")
                        .append(label)
                        .append(": ")
                        .append(code(value))
                        .append('\n'));
        text.append("\n" + level + "# Digest\n\n")
                .append(fenced(DigestView.of(exported.digest(), style)))
                .append("\n" + level + "# Conversation\n");
        for (Step step : exported.steps()) {
            out.accept(text.toString());
            text.setLength(0);
            String label = label(step, exported);
            if (StepText.isFolded(step)) {
                text.append("\n<details><summary><code>%s</code> %s <code>%s</code></summary>\n\n"
                                .formatted(
                                        Html.escape(label), step.ref().record(), Html.escape(StepText.summary(step))))
                        .append(fenced(step.entry().text()));
                step.results().forEach(result -> text.append('\n').append(fenced(result.text())));
                text.append("\n</details>\n");
            } else {
                text.append("\n**%s**, %s, `%s`\n\n"
                                .formatted(
                                        label.replaceAll("[^\\w ,()]", ""),
                                        captions.timestamp(
                                                step.entry().metadata().time()),
                                        step.ref().record()))
                        .append(fenced(step.entry().text()));
            }
        }
        out.accept(text.toString());
    }

    private static String label(Step step, ExportedSession exported) {
        return StepText.name(step)
                + (step.entry().outcome() == Outcome.ERROR ? ", failed" : "")
                + StepText.caveats(step, exported.abandoned().contains(step.ref())).stream()
                        .map(caveat -> ", " + caveat)
                        .collect(joining());
    }

    private static String fenced(String text) {
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        return fence + "text\n" + text.stripTrailing() + "\n" + fence + "\n";
    }

    private static String code(String line) {
        String ticks = "`".repeat(longestRun(line) + 1);
        String space = ticks.length() > 1 ? " " : "";
        return ticks + space + line.replace('\n', ' ') + space + ticks;
    }

    private static int longestRun(String text) {
        int longest = 0;
        for (int at = 0, run = 0; at < text.length(); at++) {
            run = text.charAt(at) == '`' ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
