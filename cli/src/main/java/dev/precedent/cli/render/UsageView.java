package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.usage.Cost;
import dev.precedent.core.feature.usage.UsageReport;
import dev.precedent.core.feature.usage.UsageRequest;
import dev.precedent.core.feature.usage.UsageTotal;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.Unicode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats a usage report. */
public final class UsageView {
    private static final int BAR_WIDTH = 12;

    private UsageView() {}

    public static String text(UsageRequest request, Answer<UsageReport> answer, Style style) {
        UsageReport report = answer.value();
        long largest = report.groups().stream()
                .mapToLong(group -> group.sum().tokens().total())
                .max()
                .orElse(1);
        Table table = new Table()
                .rightAligning(1, 8)
                .row(
                        report.by().label(),
                        "input",
                        "output",
                        "cache read",
                        "cache write",
                        "reasoning",
                        "recorded ",
                        "estimated ",
                        report.by().hasOneContextWindow() ? "context" : "peak context");
        for (UsageReport.Group group : report.groups()) {
            int filled = (int) Math.ceilDiv(BAR_WIDTH * group.sum().tokens().total(), Math.max(1, largest));
            row(
                    table,
                    group.name(),
                    group.sum(),
                    report.by().hasOneContextWindow(),
                    (style.terminal() ? "█".repeat(filled) + " ".repeat(BAR_WIDTH - filled + 1) : "")
                            + Unicode.abbreviate(requireNonNullElse(group.detail(), ""), 40));
        }
        UsageTotal total = report.total();
        row(table, "total", total, report.by().hasOneContextWindow() && report.sessions() == 1, "");
        StringBuilder text = new StringBuilder(
                        report.timedOut() ? "timed out, so these are too low; allow more with --timeout: " : "")
                .append(Amounts.count(report.sessions(), "session"))
                .append('\n')
                .append(table);
        if (report.sessions() == 1 && total.peakContext() > 0) {
            text.append("context: peak %s, final %s, limit %s\n"
                    .formatted(
                            number(total.peakContext()),
                            number(total.finalContext()),
                            total.contextLimit() == 0 ? "not recorded" : number(total.contextLimit())));
        }
        if (report.partialSessions() > 0) {
            text.append("note: the figures are partial, and so too low: %s recorded only some tokens, or none\n"
                    .formatted(Amounts.count(report.partialSessions(), "session")));
        }
        text.append(costNotes(report));
        report.lifetimeTotals().forEach((agent, models) -> {
            Table lifetime = new Table().rightAligning(1, 8);
            models.forEach((model, tokens) ->
                    row(lifetime, "  " + model, new UsageTotal(tokens, Cost.NONE, 0, 0, 0, false), false, ""));
            text.append(style.heading(agent + "'s own lifetime totals, which overlap with the above:"))
                    .append('\n')
                    .append(lifetime);
        });
        return text + CoverageView.text(answer.coverage()) + "\n";
    }

    private static String costNotes(UsageReport report) {
        Cost cost = report.total().cost();
        StringBuilder notes = new StringBuilder();
        if (cost.recorded() != null && cost.recordedPartial()) {
            notes.append("note: the recorded cost is partial (+): some responses have none\n");
        }
        if (cost.estimated() != null) {
            notes.append("note: the estimate is at API list prices of %s, or your own%s\n"
                    .formatted(report.pricesAsOf(), cost.estimatedPartial() ? ", and is partial (+)" : ""));
        }
        if (!report.unpricedModels().isEmpty()) {
            notes.append("note: no price for %s; to add one, configure: price = MODEL input=3 output=15\n"
                    .formatted(String.join(", ", report.unpricedModels())));
        }
        return notes.toString();
    }

    /** Ends in one character that marks a partial sum, so that the digits align. */
    private static String dollars(@Nullable Double amount, boolean partial) {
        return amount == null ? "- " : Amounts.dollars(amount) + (partial ? "+" : " ");
    }

    private static void row(Table table, String name, UsageTotal sum, boolean oneWindow, String remark) {
        Tokens tokens = sum.tokens();
        long context = oneWindow ? sum.finalContext() : sum.peakContext();
        table.row(
                sum.partial() ? name + " (partial)" : name,
                number(tokens.input()),
                number(tokens.output()),
                number(tokens.cacheRead()),
                number(tokens.cacheWrite()),
                number(tokens.reasoning()),
                dollars(sum.cost().recorded(), sum.cost().recordedPartial()),
                dollars(sum.cost().estimated(), sum.cost().estimatedPartial()),
                context == 0 ? "-" : number(context),
                remark);
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
