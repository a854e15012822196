package dev.precedent.cli.render;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.projects.Recap;
import dev.precedent.core.feature.projects.RecapRequest;
import dev.precedent.core.model.Ref;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** Formats the result of {@code recap}. Where the budget is short, each day keeps its largest items. */
public final class RecapView {
    /**
     * One item of a day.
     *
     * @param rank lower is kept longer
     */
    private record Line(Recap.Day day, String text, int rank, int weight) {}

    private RecapView() {}

    public static String text(RecapRequest request, Answer<Recap> answer, Style style) {
        List<Line> lines = answer.value().projects().stream()
                .flatMap(project -> project.days().stream())
                .flatMap(day -> lines(day, style).stream())
                .toList();
        List<Integer> byImportance = IntStream.range(0, lines.size())
                .boxed()
                .sorted(comparingInt((Integer index) -> lines.get(index).rank())
                        .thenComparingInt(index -> -lines.get(index).weight()))
                .toList();
        return PageFitter.fit(lines.size(), request.budget().characters(), count -> {
            IdentityHashMap<Recap.Day, List<Line>> shown = new IdentityHashMap<>();
            byImportance.stream()
                    .limit(count)
                    .sorted()
                    .map(lines::get)
                    .forEach(line -> shown.computeIfAbsent(line.day(), day -> new ArrayList<>())
                            .add(line));
            return render(answer, shown, lines.size() - count, style);
        });
    }

    private static List<Line> lines(Recap.Day day, Style style) {
        List<Line> lines = new ArrayList<>();
        List<Recap.Request> largest = day.requests().stream()
                .sorted(comparingInt(request -> -request.weight()))
                .toList();
        for (Recap.Request request : day.requests()) {
            String text = "- " + request.text() + cite(request.ref(), style)
                    + (request.filesEdited() == 0
                            ? ""
                            : " (" + Amounts.count(request.filesEdited(), "file") + " edited)")
                    + (request.outcome() == null
                            ? ""
                            : "\n      " + request.outcome().text()
                                    + cite(request.outcome().ref(), style));
            lines.add(new Line(day, text, 2 * largest.indexOf(request), request.weight()));
        }
        for (Recap.PullRequest pull : day.pullRequests()) {
            lines.add(new Line(
                    day,
                    "- " + pull.action().label() + " " + pull.name() + (pull.title() == null ? "" : ": " + pull.title())
                            + cite(pull.ref(), style),
                    1 + day.pullRequests().indexOf(pull) / 2,
                    0));
        }
        for (Recap.Commit commit : day.commits()) {
            lines.add(new Line(
                    day,
                    "- commit" + (commit.hash() == null ? "" : " " + commit.hash()) + ": " + commit.subject()
                            + cite(commit.ref(), style),
                    1 + day.commits().indexOf(commit),
                    0));
        }
        return lines;
    }

    private static String cite(Ref ref, Style style) {
        return " [" + style.ref(ref.record()) + "]";
    }

    private static String render(
            Answer<Recap> answer, IdentityHashMap<Recap.Day, List<Line>> shown, int omitted, Style style) {
        StringBuilder text = new StringBuilder(summary(answer.value(), style)).append('\n');
        for (Recap.ProjectDays project : answer.value().projects()) {
            List<Recap.Day> days =
                    project.days().stream().filter(shown::containsKey).toList();
            boolean sharesName = answer.value().projects().stream()
                            .filter(other -> Objects.equals(other.name(), project.name()))
                            .count()
                    > 1;
            if (!days.isEmpty()) {
                text.append('\n')
                        .append(style.heading(requireNonNullElse(
                                sharesName ? project.repository() : project.name(), "(no folder recorded)")))
                        .append('\n');
            }
            for (Recap.Day day : days) {
                List<Line> lines = requireNonNull(shown.get(day));
                int more = day.requests().size()
                        + day.commits().size()
                        + day.pullRequests().size()
                        - lines.size();
                text.append("  ")
                        .append(heading(day))
                        .append(more == 0 ? "" : " (and " + more + " more)")
                        .append('\n');
                lines.forEach(line -> text.append("    ").append(line.text()).append('\n'));
            }
        }
        return text
                + (omitted == 0 ? "" : "note: " + omitted + " smaller items are left out (--max-chars 0 shows all)\n")
                + CoverageView.text(answer.coverage()) + "\n";
    }

    private static String heading(Recap.Day day) {
        return day.date() == null
                ? "undated"
                : LocalDate.parse(day.date()).format(DateTimeFormatter.ofPattern("EEE yyyy-MM-dd", Locale.ENGLISH));
    }

    private static String summary(Recap recap, Style style) {
        List<Recap.Day> days = recap.projects().stream()
                .flatMap(project -> project.days().stream())
                .toList();
        String period = (recap.since() == null ? "" : " from " + style.date(recap.since()))
                + (recap.until() == null
                        ? ""
                        : " to " + style.date(recap.until().minusMillis(1)));
        String work = days.isEmpty()
                ? "no work" + period + " (--since sets the period)"
                : Amounts.count(recap.sessions(), "session") + " in "
                        + Amounts.count(recap.projects().size(), "project") + period + ": "
                        + Amounts.count(
                                days.stream()
                                        .mapToInt(day -> day.commits().size())
                                        .sum(),
                                "commit") + ", "
                        + Amounts.count(
                                days.stream()
                                        .flatMap(day -> day.pullRequests().stream())
                                        .map(pull -> requireNonNullElse(
                                                pull.url(), pull.ref().record()))
                                        .distinct()
                                        .count(),
                                "pull request");
        return SummaryLine.withTimeout(work, recap.timedOut())
                + (recap.scriptedRuns() == 0
                        ? ""
                        : "; not listed: " + recap.scriptedRuns() + " scripted that changed nothing");
    }
}
