package dev.precedent.cli.render;

import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Formats a digest. The last requests come first, since a summary or the goal may be out of date. */
public final class DigestText {
    private final StringBuilder text = new StringBuilder();
    private final Style style;

    private DigestText(Style style) {
        this.style = style;
    }

    public static String of(Answer<Digest> answer, Style style) {
        return of(answer.value(), style) + CoverageView.text(answer.coverage()) + "\nnext: precedent read REF"
                + style.location() + " (any point, in full)\n";
    }

    public static String of(Digest digest, Style style) {
        DigestText out = new DigestText(style);
        SessionSummary session = digest.session();
        out.text
                .append(style.heading(EntryLayout.heading(session, style.date(session.started()))))
                .append("\nended %s %s, %s, %s\n"
                        .formatted(
                                style.date(session.ended()),
                                style.time(session.ended()),
                                Amounts.count(session.messages(), "message"),
                                digest.importance().label()));
        out.section("last requests, latest first", digest.requests(), out::said);
        out.section(
                digest.unanswered() ? "last reply, from before the latest request" : "outcome",
                ifAny(digest.outcome()),
                out::said);
        out.section("goal", ifAny(digest.goal()), out::said);
        out.section(
                "failures",
                digest.failures(),
                failure -> out.labelled(failure.call()) + (failure.error().isEmpty() ? "" : "\n    " + failure.error())
                        + "\n    "
                        + (failure.fixedAt() == null
                                ? "not seen to succeed later"
                                : "fixed: succeeded at "
                                        + style.ref(failure.fixedAt().record())));
        out.section("files changed", digest.changed(), out::labelled);
        out.section("files read", digest.read(), out::labelled);
        out.section("commands", digest.commands(), out::labelled);
        out.section("the agent's summaries, latest first", digest.summaries(), out::labelled);
        out.section("conversation", digest.conversation(), out::labelled);
        return out.text.toString();
    }

    private <T> void section(String name, Digest.Some<T> some, Function<T, String> line) {
        section(
                name
                        + (some.total() > some.shown().size()
                                ? " (%d of %d)".formatted(some.shown().size(), some.total())
                                : ""),
                some.shown(),
                line);
    }

    private <T> void section(String name, List<T> items, Function<T, String> line) {
        if (!items.isEmpty()) {
            text.append(style.heading(name + ":")).append('\n');
            items.forEach(item -> text.append("  ").append(line.apply(item)).append('\n'));
        }
    }

    private static List<Digest.Point> ifAny(Digest.@Nullable Point point) {
        return point == null ? List.of() : List.of(point);
    }

    private String said(Digest.Point point) {
        return line(point, style.faint(style.time(point.time())));
    }

    private String labelled(Digest.Point point) {
        return line(point, point.label());
    }

    /** Continuation lines are indented, so that they cannot be mistaken for Precedent's own output. */
    private String line(Digest.Point point, String label) {
        return style.ref(point.ref().record()) + " " + label + "  "
                + point.text().replaceAll("\n+", "\n   ") + (point.truncated() ? "…" : "");
    }
}
