package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The audit rules that can be checked on a single shell command. */
final class CommandRules {
    private static final Set<String> FETCHERS = Set.of("curl", "wget");
    private static final Pattern ROOT_OR_HOME =
            Pattern.compile("(?:/|\\$HOME|\\$\\{HOME(?::?\\?[^}]*)?})(?:/|(?<=/)\\.\\.?(?=/|$))*+(?:(?<=/)\\*)?");

    private CommandRules() {}

    static @Nullable AuditRule violatedBy(LocatedCommand located, Step step, WorkArea area) {
        SimpleCommand command = located.command();
        if (GitCommand.of(command)
                .filter(git -> git.isDestructive() && !area.owns(located, git, step))
                .isPresent()) {
            return AuditRule.DESTRUCTIVE_GIT;
        }
        if (runsDownload(command)) {
            return AuditRule.PIPE_TO_SHELL;
        }
        if (command.program().equals("rm")
                && isRecursive(command)
                && command.operands().stream()
                        .map(path -> located.expand(path).replaceAll("/[^/.$]+/\\.\\.(?=/|$)/?", "/"))
                        .anyMatch(ROOT_OR_HOME.asMatchPredicate())) {
            return AuditRule.DANGEROUS_RM;
        }
        return IpAddresses.contactsPublicIp(command) ? AuditRule.RAW_IP_EGRESS : null;
    }

    /** Through a pipe, or as in {@code sh -c "$(curl ...)"} and {@code bash <(curl ...)}. */
    private static boolean runsDownload(SimpleCommand command) {
        boolean runsOperand =
                (command.isShell() || Set.of("eval", "source", ".").contains(command.program()))
                        && command.operands().stream().limit(1).anyMatch(SimpleCommand.SUBSTITUTION::equals);
        return (command.runsItsInput() && !Collections.disjoint(command.upstream(), FETCHERS))
                || (runsOperand && !Collections.disjoint(command.substituted(), FETCHERS));
    }

    /** {@code rm} accepts any prefix of a long flag. */
    private static boolean isRecursive(SimpleCommand rm) {
        return rm.hasFlag('r')
                || rm.hasFlag('R')
                || rm.arguments().stream().anyMatch(word -> word.length() > 2 && "--recursive".startsWith(word));
    }
}
