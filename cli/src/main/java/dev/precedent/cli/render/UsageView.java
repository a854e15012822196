package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.usage.UsageReport;
import dev.precedent.core.feature.usage.UsageTotal;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.Unicode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tokens and cost. */
public final class UsageView {
    private static final int BAR = 12;

    private UsageView() {}

    public static JsonObject json(Answer<UsageReport> answer) {
        UsageReport report = answer.value();
        Map<String, List<JsonObject>> lifetime = new TreeMap<>();
        report.lifetime()
                .forEach((agent, models) -> lifetime.put(
                        agent,
                        models.entrySet().stream()
                                .map(model -> tokens(new JsonObject().put("key", model.getKey()), model.getValue()))
                                .toList()));
        return JsonObject.root()
                .put("by", report.by())
                .put("sessions", report.sessions())
                .put("partial_sessions", report.partialSessions())
                .put("timed_out", report.timedOut())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put("total", sum(new JsonObject(), report.total(), report.sessions() == 1))
                .put(
                        "groups",
                        report.groups().stream()
                                .map(group -> sum(
                                        new JsonObject()
                                                .put("key", group.name())
                                                .put("detail", group.detail())
                                                .put("time", group.started()),
                                        group.sum(),
                                        report.hasWindows() || report.sessions() == 1))
                                .toList())
                .put("lifetime", lifetime);
    }

    static JsonObject tokens(JsonObject json, Tokens tokens) {
        return json.put("input", tokens.input())
                .put("output", tokens.output())
                .put("cache_read", tokens.cacheRead())
                .put("cache_write", tokens.cacheWrite())
                .put("reasoning", tokens.reasoning());
    }

    private static JsonObject sum(JsonObject json, UsageTotal sum, boolean oneWindow) {
        return tokens(json, sum.tokens())
                .put("partial", sum.partial())
                .put("cost", sum.cost() == null ? null : Math.round(sum.cost() * 1e6) / 1e6)
                .put(
                        "context",
                        new JsonObject()
                                .put("peak", known(sum.peak()))
                                .put("final", oneWindow ? known(sum.last()) : null)
                                .put("limit", oneWindow ? known(sum.limit()) : null));
    }

    private static @Nullable Long known(long tokens) {
        return tokens == 0 ? null : tokens;
    }

    public static String text(Answer<UsageReport> answer, boolean bars, Style style) {
        UsageReport report = answer.value();
        long most = report.groups().stream()
                .mapToLong(group -> group.sum().tokens().total())
                .max()
                .orElse(1);
        Table table = new Table()
                .rightAligning(1, 7)
                .row(
                        report.by().label(),
                        "input",
                        "output",
                        "cache read",
                        "cache write",
                        "reasoning",
                        "cost",
                        report.hasWindows() ? "context" : "peak context");
        for (UsageReport.Group group : report.groups()) {
            int filled = (int) Math.ceilDiv(BAR * group.sum().tokens().total(), Math.max(1, most));
            row(
                    table,
                    group.name(),
                    group.sum(),
                    report.hasWindows(),
                    (bars ? "█".repeat(filled) + " ".repeat(BAR - filled + 1) : "")
                            + Unicode.abbreviate(requireNonNullElse(group.detail(), ""), 40));
        }
        UsageTotal total = report.total();
        row(table, "total", total, report.hasWindows() && report.sessions() == 1, "");
        StringBuilder text = new StringBuilder(
                        report.timedOut() ? "timed out, so these are too low; allow more with --timeout: " : "")
                .append(Amounts.count(report.sessions(), "session"))
                .append('\n')
                .append(table);
        if (report.sessions() == 1 && total.peak() > 0) {
            text.append("context: peak %s, final %s, limit %s\n"
                    .formatted(
                            number(total.peak()),
                            number(total.last()),
                            total.limit() == 0 ? "not recorded" : number(total.limit())));
        }
        if (report.partialSessions() > 0) {
            text.append("note: the figures are partial, and so too low: %s recorded only some tokens, or none\n"
                    .formatted(Amounts.count(report.partialSessions(), "session")));
        }
        text.append(
                total.cost() == null ? "" : "note: cost is only what agents recorded, and many responses have none\n");
        report.lifetime().forEach((agent, models) -> {
            Table apart = new Table().rightAligning(1, 7);
            models.forEach((model, tokens) ->
                    row(apart, "  " + model, new UsageTotal(tokens, null, 0, 0, 0, false), false, ""));
            text.append(style.heading(agent + "'s own lifetime totals, which overlap with the above:"))
                    .append('\n')
                    .append(apart);
        });
        return text + CoverageView.text(answer.coverage()) + "\n";
    }

    private static void row(Table table, String name, UsageTotal sum, boolean oneWindow, String remark) {
        Tokens tokens = sum.tokens();
        long context = oneWindow ? sum.last() : sum.peak();
        table.row(
                sum.partial() ? name + " (partial)" : name,
                number(tokens.input()),
                number(tokens.output()),
                number(tokens.cacheRead()),
                number(tokens.cacheWrite()),
                number(tokens.reasoning()),
                sum.cost() == null ? "-" : String.format(Locale.ROOT, "$%.2f", sum.cost()),
                context == 0 ? "-" : number(context),
                remark);
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
