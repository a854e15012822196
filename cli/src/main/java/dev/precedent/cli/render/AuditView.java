package dev.precedent.cli.render;

import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Outcome;

/** Formats an audit report. */
public final class AuditView {
    private AuditView() {}

    public static String text(Answer<AuditReport> answer, Style style) {
        AuditReport report = answer.value();
        StringBuilder text = new StringBuilder("%s: %s, %s, %d exempt, in %s\n"
                .formatted(
                        report.timedOut() ? "timed out (allow more with --timeout)" : report.ok() ? "passed" : "FAILED",
                        Amounts.count(report.counts().fail(), "failure"),
                        Amounts.count(report.counts().warn(), "warning"),
                        report.counts().exempt(),
                        Amounts.count(report.sessions(), "session")));
        for (AuditReport.Finding finding : report.findings()) {
            text.append("%s  %s\n  %s%s\n"
                    .formatted(
                            style.heading(finding.severity().label() + " "
                                    + finding.rule().label()),
                            cite(finding.citation(), style),
                            finding.evidence(),
                            finding.status() == Outcome.ERROR ? " [the call failed or was refused]" : ""));
            if (finding.related() != null) {
                text.append("  the last test run before it failed: ")
                        .append(cite(finding.related(), style))
                        .append('\n');
            }
        }
        report.exemptions()
                .forEach(exemption -> text.append("allowed %s, %s: %s\n"
                        .formatted(
                                exemption.rule().label(),
                                Amounts.count(exemption.count(), "finding"),
                                exemption.reason())));
        report.notes().forEach(note -> text.append("note: ").append(note).append('\n'));
        return text + CoverageView.text(answer.coverage()) + "\n";
    }

    private static String cite(AuditReport.Citation citation, Style style) {
        return citation.file() + ":" + citation.ref().line() + " ("
                + style.ref(citation.ref().record()) + ")";
    }
}
