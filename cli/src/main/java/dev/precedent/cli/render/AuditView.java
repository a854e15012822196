package dev.precedent.cli.render;

import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditRule;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Outcome;

/** What an audit found. */
public final class AuditView {
    private AuditView() {}

    public static JsonObject json(Answer<AuditReport> answer) {
        AuditReport report = answer.value();
        return JsonObject.root()
                .put("ok", report.ok())
                .put(
                        "counts",
                        new JsonObject()
                                .put("fail", report.count(AuditRule.Severity.FAIL))
                                .put("warn", report.count(AuditRule.Severity.WARN))
                                .put("exempt", exempt(report)))
                .put("sessions", report.sessions())
                .put("timed_out", report.timedOut())
                .put("notes", report.notes())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "exemptions",
                        report.exemptions().stream()
                                .map(one -> new JsonObject()
                                        .put("rule", one.rule())
                                        .put("reason", one.reason())
                                        .put("count", one.count()))
                                .toList())
                .put("findings", report.findings().stream().map(AuditView::json).toList());
    }

    private static JsonObject json(AuditReport.Finding finding) {
        return cite(
                        new JsonObject()
                                .put("rule", finding.rule())
                                .put("severity", finding.rule().severity()),
                        finding.place())
                .put("session", finding.session().id())
                .put("agent", finding.session().agent())
                .put("evidence", finding.evidence())
                .put("status", finding.status())
                .put("related", finding.related() == null ? null : cite(new JsonObject(), finding.related()));
    }

    private static JsonObject cite(JsonObject json, AuditReport.Citation place) {
        return json.put("file", place.file())
                .put("line", place.ref().line())
                .put("ref", place.ref().record());
    }

    public static String text(Answer<AuditReport> answer, Style style) {
        AuditReport report = answer.value();
        StringBuilder text = new StringBuilder("%s: %s, %s, %d exempt, in %s\n"
                .formatted(
                        report.timedOut() ? "timed out (allow more with --timeout)" : report.ok() ? "passed" : "FAILED",
                        Amounts.count(report.count(AuditRule.Severity.FAIL), "failure"),
                        Amounts.count(report.count(AuditRule.Severity.WARN), "warning"),
                        exempt(report),
                        Amounts.count(report.sessions(), "session")));
        for (AuditReport.Finding finding : report.findings()) {
            text.append("%s  %s\n  %s%s\n"
                    .formatted(
                            style.heading(finding.rule().severity().label() + " "
                                    + finding.rule().label()),
                            cite(finding.place(), style),
                            finding.evidence(),
                            finding.status() == Outcome.ERROR ? " [the call failed or was refused]" : ""));
            if (finding.related() != null) {
                text.append("  the last test run before it failed: ")
                        .append(cite(finding.related(), style))
                        .append('\n');
            }
        }
        report.exemptions()
                .forEach(one -> text.append("allowed %s, %s: %s\n"
                        .formatted(one.rule().label(), Amounts.count(one.count(), "finding"), one.reason())));
        report.notes().forEach(note -> text.append("note: ").append(note).append('\n'));
        return text + CoverageView.text(answer.coverage()) + "\n";
    }

    private static String cite(AuditReport.Citation place, Style style) {
        return place.file() + ":" + place.ref().line() + " ("
                + style.ref(place.ref().record()) + ")";
    }

    private static int exempt(AuditReport report) {
        return report.exemptions().stream()
                .mapToInt(AuditReport.Exemption::count)
                .sum();
    }
}
