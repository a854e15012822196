package dev.precedent.cli.render;

import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Formats a digest. The last requests come first, since a summary or the goal may be out of date. */
public final class DigestView {
    private final StringBuilder text = new StringBuilder();
    private final Style style;

    private DigestView(Style style) {
        this.style = style;
    }

    public static String of(Answer<Digest> answer, Style style) {
        return of(answer.value(), style) + CoverageView.text(answer.coverage()) + "\nnext: precedent read REF"
                + style.location() + " (any point, in full)\n";
    }

    public static String of(Digest digest, Style style) {
        DigestView out = new DigestView(style);
        SessionSummary session = digest.session();
        out.text
                .append(style.heading(EntryLayout.heading(session, style)))
                .append("\nended %s, %s, %s, %s, %s, %s\n"
                        .formatted(
                                style.dateAndTime(session.ended()),
                                Amounts.count(session.messages(), "message"),
                                Amounts.count(digest.edits(), "edit"),
                                Amounts.count(digest.commands().total(), "command"),
                                Amounts.count(digest.failures().total(), "failure"),
                                digest.importance().label()));
        out.section("last requests, latest first", digest.requests(), out::withTime);
        out.section(
                digest.unanswered() ? "last reply, from before the latest request" : "outcome",
                ifAny(digest.outcome()),
                out::withTime);
        out.section("goal", ifAny(digest.goal()), out::withTime);
        out.section(
                "failures (%s open)".formatted(digest.openFailures() == 0 ? "none" : digest.openFailures()),
                digest.failures().shown(),
                failure -> out.withLabel(failure.call()) + (failure.error().isEmpty() ? "" : "\n    " + failure.error())
                        + "\n    "
                        + (failure.fixedAt() == null
                                ? "not seen to succeed later"
                                : "fixed: succeeded at "
                                        + style.ref(failure.fixedAt().record())));
        out.section("files changed", digest.changed(), out::withLabel);
        out.section("files read", digest.read(), out::withLabel);
        out.section("commands", digest.commands(), out::withLabel);
        out.section("the agent's summaries, latest first", digest.summaries(), out::withLabel);
        out.section("conversation", digest.conversation(), out::withLabel);
        return out.text.toString();
    }

    private <T> void section(String name, Digest.TopItems<T> top, Function<T, String> line) {
        section(
                name
                        + (top.total() > top.shown().size()
                                ? " (%d of %d)".formatted(top.shown().size(), top.total())
                                : ""),
                top.shown(),
                line);
    }

    private <T> void section(String name, List<T> items, Function<T, String> line) {
        if (!items.isEmpty()) {
            text.append(style.heading(name + ":")).append('\n');
            items.forEach(item -> text.append("  ").append(line.apply(item)).append('\n'));
        }
    }

    private static List<Digest.Item> ifAny(Digest.@Nullable Item item) {
        return item == null ? List.of() : List.of(item);
    }

    private String withTime(Digest.Item item) {
        return line(item, style.faint(style.time(item.time())));
    }

    private String withLabel(Digest.Item item) {
        return line(item, item.label());
    }

    /** Continuation lines are indented, so that they cannot be mistaken for Precedent's own output. */
    private String line(Digest.Item item, String label) {
        return style.ref(item.ref().record()) + " " + label + "  " + item.text().replaceAll("\n+", "\n   ")
                + (item.truncated() ? "…" : "");
    }
}
