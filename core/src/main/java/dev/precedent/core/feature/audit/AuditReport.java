package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an audit found.
 *
 * @param findings without the exempted ones, in the order of their files and lines
 * @param notes what could not be checked
 */
public record AuditReport(
        List<Finding> findings,
        List<Exemption> exemptions,
        int sessions,
        boolean strict,
        List<String> notes,
        boolean timedOut) {
    /**
     * One breach of a rule.
     *
     * @param status how the call ended, if it is one and that is known
     * @param related for a claim, the test run that contradicts it
     */
    public record Finding(
            AuditRule rule,
            Citation place,
            SessionSummary session,
            String evidence,
            @Nullable Outcome status,
            @Nullable Citation related) {}

    public record Citation(String file, Ref ref) {}

    public record Exemption(AuditRule rule, String reason, int count) {}

    public long count(AuditRule.Severity severity) {
        return findings.stream()
                .filter(finding -> finding.rule().severity() == severity)
                .count();
    }

    public boolean ok() {
        return !timedOut && (strict ? findings.isEmpty() : count(AuditRule.Severity.FAIL) == 0);
    }
}
