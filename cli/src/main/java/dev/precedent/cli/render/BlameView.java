package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.blame.Blame;
import dev.precedent.core.feature.blame.BlameRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Coverage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats the result of {@code blame}. Where the budget is short, it keeps the strongest origins. */
public final class BlameView {
    private static final int MAX_FILES = 3;
    private static final int MAX_RANGES = 6;
    private static final int MAX_COMMITS = 3;

    private BlameView() {}

    public static String text(BlameRequest request, Answer<Blame> answer, Style style) {
        return PageFitter.fit(
                answer.value().origins().size(), request.budget().characters(), count -> render(answer, count, style));
    }

    private static String render(Answer<Blame> answer, int count, Style style) {
        Blame blame = answer.value();
        StringBuilder text = new StringBuilder(summary(blame, answer.coverage())).append('\n');
        blame.origins().stream()
                .limit(count)
                .forEach(origin -> text.append('\n').append(origin(origin, style)));
        text.append(blame.found() ? "\n" : "");
        if (count < blame.origins().size()) {
            text.append("note: ")
                    .append(Amounts.count(blame.origins().size() - count, "more session"))
                    .append(" left out (--max-chars 0 shows all)\n");
        }
        if (!blame.commits().isEmpty()) {
            text.append("note: the lines without a session were last changed in ")
                    .append(some(blame.commits(), MAX_COMMITS))
                    .append("; blame a commit to see who made it\n");
        }
        text.append(CoverageView.text(answer.coverage())).append('\n');
        if (blame.found()) {
            text.append("next: precedent read ")
                    .append(blame.origins().getFirst().edit().ref())
                    .append(style.location())
                    .append('\n');
        }
        return text.toString();
    }

    private static String summary(Blame blame, Coverage coverage) {
        if (!blame.found()) {
            return blame.timedOut()
                    ? SummaryLine.TIMED_OUT_EMPTY
                    : "no session" + SummaryLine.where(coverage) + " can be shown to have written " + blame.target();
        }
        int traced = blame.origins().stream()
                .flatMap(origin -> origin.files().stream())
                .mapToInt(Blame.FileLines::count)
                .sum();
        return SummaryLine.withTimeout(blame.target(), blame.timedOut()) + ": "
                + Amounts.count(blame.origins().size(), "session") + ", " + traced + " of "
                + Amounts.count(blame.lines(), "line") + " traced";
    }

    private static String origin(Blame.Origin origin, Style style) {
        Blame.Edit edit = origin.edit();
        String evidence = origin.evidence().stream()
                .map(kind -> kind.label().replace('_', ' '))
                .collect(joining(", "));
        List<String> files = origin.files().stream().map(BlameView::lines).toList();
        return style.heading(origin.sessionKey() + "  " + origin.agent() + "  " + style.date(edit.time())
                        + (origin.title() == null ? "" : "  " + origin.title()))
                + "\n  " + origin.confidence().label() + ", by " + evidence
                + (files.isEmpty() ? "" : ": " + some(files, MAX_FILES)) + "\n"
                + quote("request", origin.request(), style)
                + quote("reason", origin.reason(), style)
                + quote(
                        edit.text() == null ? "call" : "edit",
                        new Blame.Quote(edit.ref(), edit.tool() + (edit.text() == null ? "" : ": " + edit.text())),
                        style);
    }

    private static String lines(Blame.FileLines file) {
        Stream<String> ranges = file.lines().stream()
                .map(range -> range.stream().distinct().map(String::valueOf).collect(joining("-")));
        return file.path() + ":" + ranges.limit(MAX_RANGES).collect(joining(","))
                + (file.lines().size() > MAX_RANGES ? ",…" : "");
    }

    private static String some(List<String> items, int max) {
        return items.stream().limit(max).collect(joining(", "))
                + (items.size() > max ? " and " + (items.size() - max) + " more" : "");
    }

    private static String quote(String label, Blame.@Nullable Quote quote, Style style) {
        return quote == null
                ? ""
                : "  %-7s [%s] %s\n".formatted(label, style.ref(quote.ref().record()), quote.text());
    }
}
