package dev.precedent.core.feature.audit;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Check what agents did, and exit 1 on a failure.
        Failures: scope-write, secret-write, destructive-git, pipe-to-shell, dangerous-rm, contradicted-claim.
        Warnings: raw-ip-egress, malformed-log, and any call that was refused. Nothing from a transcript is run.
        """, footer = """
        Examples:
          precedent audit --project . --since 7d
          precedent audit ci/transcripts --repo . --allow 'pipe-to-shell=installs rustup'
        """)
public record AuditRequest(
        @Param(
                positional = true,
                label = "SESSION|PATH",
                help = "Sessions, or transcript files and folders, which leave the store alone.")
        List<String> targets,

        Filters filters,

        @Param(label = "DIR", help = "Where writes are allowed (default: each session's own repository).") @Nullable
        Path repo,

        @Param(label = "RULE=REASON", help = "Only count a rule's findings.")
        List<AllowedRule> allow,

        @Param(help = "Let warnings fail too.") boolean strict,

        @Param(help = "List every finding, not a few of each group.")
        boolean full,

        Caller caller) {

    /** A rule whose findings are only counted. */
    public record AllowedRule(AuditRule rule, String reason) {
        public static AllowedRule parse(String text) {
            String[] parts = text.split("=", 2);
            AuditRule rule = Labelled.parse(AuditRule.values(), "rule", parts[0].strip());
            if (parts.length < 2 || parts[1].isBlank()) {
                throw PrecedentException.usage(
                        spell -> "An exemption needs a reason, as in: %s '%s=approved for this job'"
                                .formatted(spell.apply("allow"), rule.label()));
            }
            return new AllowedRule(rule, parts[1].strip());
        }
    }

    @Nullable
    String repository() {
        return repo == null
                ? null
                : RecordedPaths.resolve(caller.workingFolder().toString(), repo.toString());
    }

    /** The reason for each allowed rule. */
    Map<AuditRule, String> allowed() {
        Map<AuditRule, String> allowed = new EnumMap<>(AuditRule.class);
        allow.forEach(item -> allowed.put(item.rule(), item.reason()));
        return allowed;
    }
}
