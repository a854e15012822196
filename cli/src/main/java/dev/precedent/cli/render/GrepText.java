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
public record GrepText(Style style, GrepRequest request, Answer<GrepResult> answer) {
    public static String of(GrepRequest request, Answer<GrepResult> answer, Style style) {
        return new GrepText(style, request, answer).within(request.budget().characters(request.givenLimit() != null));
    }

    /** Renders as many matches as fit. The cursor continues after the last one. */
    private String within(int budget) {
        int fitting = PageFitter.most(answer.value().size(), budget, count -> render(count, Integer.MAX_VALUE));
        String text = render(fitting, Integer.MAX_VALUE);
        if (text.length() > budget) {
            text = render(fitting, PageFitter.most(budget, budget, length -> render(fitting, length)));
        }
        return style.colour() ? text : Truncation.to(text, budget);
    }

    /** @param longest the maximum number of characters for one match */
    private String render(int count, int longest) {
        GrepResult result = answer.value();
        EntryLayout layout = new EntryLayout(style);
        layout.line(summary(count));
        int folded = 0;
        if (request.countsOnly()) {
            result.counts().subList(0, count).forEach(session -> layout.line(line(session)));
        } else {
            folded = addMatches(result.allMatches().subList(0, count), longest, layout);
        }
        layout.line(CoverageView.text(answer.coverage())
                + (folded == 0 ? "" : " | folded: " + Amounts.count(folded, "identical line")));
        result.after(count).ifPresent(cursor -> layout.line("more: --cursor " + cursor + " | all: --limit 0"));
        return layout.toString();
    }

    private String line(GrepResult.SessionCount count) {
        return EntryLayout.heading(count.session(), style.date(count.last())) + "  "
                + Amounts.count(count.count(), "match") + ", first at " + count.example();
    }

    /** Returns how many lines were left out as identical to an earlier one. */
    private int addMatches(List<GrepResult.Match> matches, int longest, EntryLayout layout) {
        Map<Long, List<SourceKey>> places = new HashMap<>();
        for (GrepResult.Match match : matches) {
            for (long hash : match.lineHashes()) {
                places.computeIfAbsent(hash, key -> new ArrayList<>())
                        .add(match.excerpt().session().key());
            }
        }
        int folded = places.values().stream()
                .mapToInt(sessions -> sessions.size() - 1)
                .sum();
        for (GrepResult.Match match : matches) {
            Excerpt excerpt = match.excerpt();
            StringJoiner lines = new StringJoiner("\n    … ");
            Ref first = null;
            for (int index = 0; index < excerpt.fragments().size(); index++) {
                Fragment fragment = excerpt.fragments().get(index);
                List<SourceKey> sessions = places.remove(match.lineHashes().get(index));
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
                        match.bookkeeping() ? "record" : EntryLayout.label(excerpt),
                        shortened(lines.toString(), longest));
            }
        }
        return folded;
    }

    private static String shortened(String lines, int longest) {
        return lines.length() <= longest
                ? lines
                : lines.substring(0, Unicode.boundary(lines, longest)) + " …[cut by --max-chars]";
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
                    + (answer.coverage().complete() ? "" : " in what was searched");
        }
        return result.limited() ? "more than " + found : found;
    }
}
