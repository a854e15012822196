package dev.precedent.core.feature.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.request.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an audit found.
 *
 * @param findings without the exempted ones, in the order of their files and lines
 * @param full whether the text is to list every finding
 * @param notes what could not be checked
 */
@JsonPropertyOrder({"ok", "counts"})
public record AuditReport(
        List<Finding> findings,
        List<Exemption> exemptions,
        int sessions,
        @JsonIgnore boolean strict,
        @JsonIgnore boolean full,
        List<String> notes,
        boolean timedOut)
        implements Result {
    /**
     * One violation of a rule.
     *
     * @param place for a write, the outermost folder that it does not share with the repository
     * @param status the outcome, if the entry is a call and that is known
     * @param attempt whether the call was refused or changed nothing, which makes the finding a warning
     * @param related for a claim, the test run that contradicts it
     */
    public record Finding(
            AuditRule rule,
            @JsonUnwrapped Citation citation,

            @JsonUnwrapped @JsonIncludeProperties({"session", "agent"})
            SessionSummary session,

            String evidence,
            @Nullable String place,
            @Nullable Outcome status,
            boolean attempt,
            @Nullable Citation related) {
        @JsonProperty
        public AuditRule.Severity severity() {
            return attempt ? AuditRule.Severity.WARN : rule.severity();
        }
    }

    public record Citation(String file, Ref ref) {
        public Citation {
            ref = ref.withoutOffset();
        }

        @JsonProperty
        long line() {
            return ref.line();
        }
    }

    public record Exemption(AuditRule rule, String reason, int count) {}

    public record Totals(long fail, long warn, int exempt) {}

    @JsonProperty
    public Totals counts() {
        return new Totals(
                count(AuditRule.Severity.FAIL),
                count(AuditRule.Severity.WARN),
                exemptions.stream().mapToInt(Exemption::count).sum());
    }

    private long count(AuditRule.Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    /** A failed audit has the same exit status as a search without hits. */
    @Override
    public boolean found() {
        return ok();
    }

    @JsonProperty
    public boolean ok() {
        return !timedOut && (strict ? findings.isEmpty() : count(AuditRule.Severity.FAIL) == 0);
    }
}
