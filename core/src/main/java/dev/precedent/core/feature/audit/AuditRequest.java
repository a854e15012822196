package dev.precedent.core.feature.audit;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to audit.
 *
 * @param targets sessions, or else files and folders; with none, all that the filters select
 * @param repository the only folder in which writes are allowed; by default each session's own
 * @param allowed the rules whose findings are only counted, each with its reason
 * @param strict whether a warning fails the audit
 */
public record AuditRequest(
        List<String> targets,
        Filters filters,
        @Nullable String repository,
        Map<AuditRule, String> allowed,
        boolean strict) {
    /** Reads exemptions as they are typed: {@code RULE=REASON}. */
    public static Map<AuditRule, String> exemptions(List<String> typed) {
        Map<AuditRule, String> allowed = new EnumMap<>(AuditRule.class);
        for (String exemption : typed) {
            String[] parts = exemption.split("=", 2);
            AuditRule rule = Labelled.parse(AuditRule.values(), "rule", parts[0].strip());
            if (parts.length < 2 || parts[1].isBlank()) {
                throw PrecedentException.usage("An exemption needs a reason, as in: --allow '%s=approved for this job'"
                        .formatted(rule.label()));
            }
            allowed.put(rule, parts[1].strip());
        }
        return allowed;
    }
}
