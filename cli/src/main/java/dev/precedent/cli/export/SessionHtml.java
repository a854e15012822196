package dev.precedent.cli.export;

import static dev.precedent.cli.export.HtmlPages.escape;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.render.Amounts;
import dev.precedent.cli.render.DigestView;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Renders one session as an HTML article. */
record SessionHtml(ExportedSession exported, Captions captions) {
    private static final Pattern MARKUP = Pattern.compile(
            "(?sm)^```[^\\n]*+\\n(.*?)\\n```$\\n?|`([^`\\n]++)`|\\*\\*([^*\\n]++)\\*\\*|^#{1,4} ([^\\n]++)");

    /** At least this many consecutive steps are collapsed into one group. */
    private static final int MIN_GROUP_SIZE = 5;

    String text() {
        StringBuilder html =
                new StringBuilder("<article>\n<h1>%s</h1>\n<dl>".formatted(escape(Captions.title(exported.session()))));
        captions.headerFields(exported)
                .forEach((label, value) -> html.append("<dt>%s</dt><dd>%s</dd>".formatted(label, escape(value))));
        html.append("</dl>\n<details class=\"digest\"><summary>Digest · %s</summary><pre>%s</pre></details>\n"
                .formatted(
                        digestSummary(exported.digest()), escape(DigestView.of(exported.digest(), captions.style()))));
        List<Step> group = new ArrayList<>();
        Set<Ref> anchored = new HashSet<>();
        for (Step step : exported.steps()) {
            if (Captions.isCollapsed(step)) {
                group.add(step);
            } else {
                html.append(collapsedGroup(group)).append(message(step, anchored.add(step.ref())));
                group.clear();
            }
        }
        return html + collapsedGroup(group) + "</article>\n";
    }

    private static String digestSummary(Digest digest) {
        return String.join(
                ", ",
                digest.importance().label(),
                Amounts.count(digest.changed().total(), "file") + " changed",
                Amounts.count(digest.commands().total(), "command"),
                Amounts.count(digest.failures().total(), "failure"));
    }

    private String message(Step step, boolean first) {
        String ref = step.ref().record();
        String text = escape(step.entry().text());
        return "<section class=\"%s\"%s><header><b>%s</b> <span>%s</span> <a href=\"#%s\">%s</a></header><div class=\"text\">%s</div></section>\n"
                .formatted(
                        step.role().label() + (exported.abandoned().contains(step.ref()) ? " undone" : ""),
                        first ? " id=\"" + ref + "\"" : "",
                        escape(Captions.label(step, exported)),
                        captions.timestamp(step.entry().metadata().time()),
                        ref,
                        ref,
                        step.role() == Role.USER ? text : markdownToHtml(text));
    }

    /** Converts Markdown code, bold text and headings to tags without attributes. The text must already be escaped. */
    private static String markdownToHtml(String text) {
        return MARKUP.matcher(text)
                .replaceAll(found -> found.group(1) != null
                        ? "<pre>$1</pre>"
                        : found.group(2) != null
                                ? "<code>$2</code>"
                                : found.group(3) != null ? "<b>$3</b>" : "<b>$4</b>");
    }

    private String collapsedGroup(List<Step> group) {
        String calls = group.stream().map(this::collapsed).collect(joining());
        long failed = group.stream()
                .filter(step -> step.entry().outcome() == Outcome.ERROR)
                .count();
        return group.size() < MIN_GROUP_SIZE
                ? calls
                : "<details class=\"run\"><summary>%d steps%s</summary>\n%s</details>\n"
                        .formatted(group.size(), failed == 0 ? "" : ", " + failed + " failed", calls);
    }

    private String collapsed(Step step) {
        return "<details class=\"step%s\"><summary><b>%s</b> %s</summary>%s</details>\n"
                .formatted(
                        step.entry().outcome() == Outcome.ERROR ? " failed" : "",
                        escape(Captions.label(step, exported)),
                        escape(Captions.summary(step)),
                        Stream.concat(Stream.of(step.entry()), step.results().stream())
                                .map(entry -> "<pre><small>%s</small>%s</pre>"
                                        .formatted(entry.location().ref().record(), escape(entry.text())))
                                .collect(joining()));
    }
}
