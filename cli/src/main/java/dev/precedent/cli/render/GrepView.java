package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.Fragment;
import dev.precedent.core.feature.grep.GrepRequest;
import dev.precedent.core.feature.grep.GrepResult;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Unicode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Formats the matches of {@code grep}. Identical lines are shown once. */
public record GrepView(Style style, GrepRequest request, Answer<GrepResult> answer) {
    public static String of(GrepRequest request, Answer<GrepResult> answer, Style style) {
        return new GrepView(style, request, answer).fit(request.budget().characters(request.givenLimit() != null));
    }

    /** Renders as many matches as fit. The cursor continues after the last one. */
    private String fit(int budget) {
        int fitting = PageFitter.maxFitting(answer.value().size(), budget, count -> render(count, Integer.MAX_VALUE));
        String text = render(fitting, Integer.MAX_VALUE);
        if (text.length() > budget) {
            text = render(fitting, PageFitter.maxFitting(budget, budget, length -> render(fitting, length)));
        }
        return style.colour() ? text : Truncation.truncate(text, budget);
    }

    /** @param maxLength the maximum number of characters for one match */
    private String render(int count, int maxLength) {
        GrepResult result = answer.value();
        EntryLayout layout = new EntryLayout(style);
        layout.line(summary(count));
        int duplicates = 0;
        if (request.countsOnly()) {
            result.counts().subList(0, count).forEach(session -> layout.line(line(session)));
        } else {
            duplicates = addMatches(result.allMatches().subList(0, count), maxLength, layout);
        }
        layout.line(CoverageView.text(answer.coverage())
                + (duplicates == 0 ? "" : " | folded: " + Amounts.count(duplicates, "identical line")));
        result.after(count).ifPresent(cursor -> layout.line("more: --cursor " + cursor + " | all: --limit 0"));
        return layout.toString();
    }

    private String line(GrepResult.SessionCount count) {
        return EntryLayout.heading(count.session(), style.date(count.last())) + "  "
                + Amounts.count(count.count(), "match") + ", first at " + count.example();
    }

    /** Returns how many lines were left out as identical to an earlier one. */
    private int addMatches(List<GrepResult.Match> matches, int maxLength, EntryLayout layout) {
        Map<Long, List<SourceKey>> occurrences = new HashMap<>();
        for (GrepResult.Match match : matches) {
            for (long hash : match.lineHashes()) {
                occurrences
                        .computeIfAbsent(hash, key -> new ArrayList<>())
                        .add(match.excerpt().session().key());
            }
        }
        int duplicates = occurrences.values().stream()
                .mapToInt(sessions -> sessions.size() - 1)
                .sum();
        for (GrepResult.Match match : matches) {
            Excerpt excerpt = match.excerpt();
            StringJoiner lines = new StringJoiner("\n    … ");
            Ref first = null;
            for (int index = 0; index < excerpt.fragments().size(); index++) {
                Fragment fragment = excerpt.fragments().get(index);
                List<SourceKey> sessions = occurrences.remove(match.lineHashes().get(index));
                if (sessions != null) {
                    first = first == null ? fragment.start() : first;
                    lines.add(layout.lines(fragment) + style.faint(repetitions(sessions)));
                }
            }
            if (first != null) {
                // An offset into a raw record means nothing to read.
                String ref = request.raw() ? first.record() : EntryLayout.citation(first);
                layout.entry(
                        "  ",
                        excerpt,
                        ref,
                        match.withoutEntry() ? "record" : EntryLayout.label(excerpt),
                        shortened(lines.toString(), maxLength));
            }
        }
        return duplicates;
    }

    private static String shortened(String lines, int maxLength) {
        return lines.length() <= maxLength
                ? lines
                : lines.substring(0, Unicode.boundary(lines, maxLength)) + " …[cut by --max-chars]";
    }

    private static String repetitions(List<SourceKey> sessions) {
        long distinct = sessions.stream().distinct().count();
        return sessions.size() == 1
                ? ""
                : "  (" + sessions.size() + " times" + (distinct == 1 ? "" : " in " + distinct + " sessions") + ")";
    }

    private String summary(int shown) {
        GrepResult result = answer.value();
        String found = Amounts.count(result.total(), "match") + " in "
                + Amounts.count(result.counts().size(), "session")
                + (request.givenCursor() == null ? "" : " after the cursor")
                + (shown < result.size()
                        ? ", " + shown + (result.allMatches().isEmpty() ? " sessions" : "") + " shown"
                        : "");
        if (result.timedOut()) {
            return "timed out after " + found + "; allow more with --timeout, or narrow with a filter";
        }
        if (result.counts().isEmpty()) {
            return "no match" + (request.givenCursor() == null ? "" : " after the cursor")
                    + SummaryLine.where(answer.coverage());
        }
        return result.limited() ? "more than " + found : found;
    }
}
