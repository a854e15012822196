package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.AuditView;
import dev.precedent.core.feature.audit.AuditReport;
import dev.precedent.core.feature.audit.AuditRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RecordedPaths;
import java.util.List;
import java.util.Optional;

final class AuditCommand extends Action {
    private final Flag<List<String>> targets =
            flags.operands("SESSION|PATH", "Sessions, or transcript files and folders, which leave the store alone.");
    private final Flag<Optional<String>> repository =
            flags.optionalText("--repo", "DIR", "Where writes are allowed (default: each session's own repository).");
    private final Flag<List<String>> allowed = flags.texts("--allow", "RULE=REASON", "Only count a rule's findings.");
    private final Flag<Boolean> strict = flags.toggle("--strict", "Let warnings fail too.");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Check what agents did, and exit 1 on a failure.
                Failures: scope-write, secret-write, destructive-git, pipe-to-shell, dangerous-rm, contradicted-claim.
                Warnings: raw-ip-egress, malformed-log. Nothing from a transcript is run.
                """, """
                Examples:
                  precedent audit --project . --since 7d
                  precedent audit ci/transcripts --repo . --allow 'pipe-to-shell=installs rustup'
                """);
    }

    @Override
    int run(Context context) {
        if (repository.get().filter(String::isBlank).isPresent()) {
            throw PrecedentException.usage("--repo needs a path that is not empty.");
        }
        Answer<AuditReport> answer = context.precedent()
                .audit(new AuditRequest(
                        targets.get(),
                        context.filters(filters),
                        repository
                                .get()
                                .map(folder -> RecordedPaths.resolve(
                                        context.invocation().workingFolder().toString(), folder))
                                .orElse(null),
                        AuditRequest.exemptions(allowed.get()),
                        strict.get()));
        context.print(() -> AuditView.json(answer), style -> AuditView.text(answer, style));
        return answer.value().timedOut()
                ? Exit.INCOMPLETE
                : context.exit(answer.coverage(), answer.value().ok(), false);
    }
}
