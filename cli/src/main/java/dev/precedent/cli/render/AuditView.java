package dev.precedent.cli.render;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditReport.Finding;
import dev.precedent.core.feature.audit.AuditRule;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Outcome;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Formats an audit report: the counts by rule, then the findings by session and place. */
public final class AuditView {
    /** The rules share these equally, so that a frequent one cannot hide a rare one. */
    private static final int MAX_GROUPS = 16;

    private static final int MAX_EXAMPLES = 3;

    /** A rule with its severity, since an attempt only warns. */
    private record Kind(AuditRule.Severity severity, AuditRule rule) {
        static final Comparator<Kind> ORDER = comparing(Kind::severity).thenComparing(Kind::rule);

        static Kind of(Finding finding) {
            return new Kind(finding.severity(), finding.rule());
        }

        String label() {
            return severity.label() + " " + rule.label();
        }
    }

    private AuditView() {}

    public static String text(Answer<AuditReport> answer, Style style) {
        AuditReport report = answer.value();
        Map<Kind, List<Finding>> byKind =
                report.findings().stream().collect(groupingBy(Kind::of, () -> new TreeMap<>(Kind.ORDER), toList()));
        List<List<Finding>> groups = byKind.values().stream()
                .flatMap(
                        findings -> groups(findings).limit(report.full() ? Long.MAX_VALUE : MAX_GROUPS / byKind.size()))
                .toList();
        StringBuilder text = new StringBuilder(summary(report)).append(counts(byKind));
        int examples = report.full() ? Integer.MAX_VALUE : MAX_EXAMPLES;
        groupBy(groups, group -> group.getFirst().session().key()).forEach(ofSession -> {
            text.append('\n').append(heading(ofSession.getFirst().getFirst().session(), style));
            ofSession.forEach(group -> text.append(group(group, examples, style)));
        });
        text.append(groups.isEmpty() ? "" : "\n");
        int shown = groups.stream()
                .mapToInt(group -> Math.min(examples, group.size()))
                .sum();
        if (shown < report.findings().size()) {
            text.append("%d of %d findings shown; --full or --json lists all\n"
                    .formatted(shown, report.findings().size()));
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

    private static String summary(AuditReport report) {
        return "%s: %s, %s, %d exempt, in %s\n"
                .formatted(
                        report.timedOut()
                                ? "timed out (allow more with --timeout)"
                                : report.sessions() == 0 ? "nothing to check" : report.ok() ? "passed" : "FAILED",
                        Amounts.count(report.counts().fail(), "failure"),
                        Amounts.count(report.counts().warn(), "warning"),
                        report.counts().exempt(),
                        Amounts.count(report.sessions(), "session"));
    }

    private static String counts(Map<Kind, List<Finding>> byKind) {
        StringBuilder text = new StringBuilder();
        byKind.forEach((kind, findings) -> text.append("%6d  %-23s  in %s\n"
                .formatted(
                        findings.size(),
                        kind.label(),
                        Amounts.count(
                                groupBy(findings, finding -> finding.session().key())
                                        .count(),
                                "session"))));
        return text.toString();
    }

    /** One rule's findings by session and place, the largest group first. */
    private static Stream<List<Finding>> groups(List<Finding> findings) {
        return groupBy(findings, finding -> finding.session().key() + " " + finding.place())
                .sorted(comparingInt(group -> -group.size()));
    }

    private static <T> Stream<List<T>> groupBy(List<T> items, Function<T, Object> key) {
        return items.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream();
    }

    private static String heading(SessionSummary session, Style style) {
        return "%s  %s  %s  %s%s\n"
                .formatted(
                        style.heading(session.key().toString()),
                        session.agent(),
                        style.date(session.ended()),
                        requireNonNullElse(session.project(), "-"),
                        session.title() == null ? "" : "  " + EntryLayout.quoted(session.title()));
    }

    private static String group(List<Finding> findings, int examples, Style style) {
        Finding first = findings.getFirst();
        StringBuilder text = new StringBuilder("  %s: %d%s, %sat %s:%d\n"
                .formatted(
                        style.heading(Kind.of(first).label()),
                        findings.size(),
                        first.place() == null ? "" : " in " + first.place(),
                        findings.size() == 1 ? "" : "first ",
                        first.citation().file(),
                        first.citation().ref().line()));
        groupBy(findings.subList(0, Math.min(examples, findings.size())), finding -> describe(finding, style))
                .forEach(alike -> text.append("    %s  %s\n"
                        .formatted(
                                alike.stream()
                                        .map(finding -> style.ref(
                                                finding.citation().ref().record()))
                                        .collect(joining(" ")),
                                describe(alike.getFirst(), style))));
        return text.toString();
    }

    private static String describe(Finding finding, Style style) {
        if (finding.related() != null) {
            return "%s [the last test run failed: %s]"
                    .formatted(
                            finding.evidence(),
                            style.ref(finding.related().ref().record()));
        }
        return finding.evidence()
                + (finding.attempt()
                        ? " [refused, or changed nothing]"
                        : finding.status() == Outcome.ERROR ? " [the call failed]" : "");
    }
}
