package dev.precedent.core.feature.audit;

import dev.precedent.core.text.shell.SimpleCommand;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The audit rules that can be checked on a single shell command. */
final class CommandRules {
    private static final Set<String> FETCHERS = Set.of("curl", "wget");
    private static final Set<String> GIT_FLAGS_WITH_VALUE =
            Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace");
    private static final Pattern ROOT_OR_HOME =
            Pattern.compile("(?:/|\\$HOME|\\$\\{HOME(?::?\\?[^}]*)?})(?:/|(?<=/)\\.\\.?(?=/|$))*+(?:(?<=/)\\*)?");

    private CommandRules() {}

    static @Nullable AuditRule violatedBy(SimpleCommand command) {
        if (command.program().equals("git") && isDestructive(afterGitFlags(command))) {
            return AuditRule.DESTRUCTIVE_GIT;
        }
        if (runsDownload(command)) {
            return AuditRule.PIPE_TO_SHELL;
        }
        if (command.program().equals("rm")
                && isRecursive(command)
                && command.operands().stream()
                        .map(path -> path.replaceAll("/[^/.$]+/\\.\\.(?=/|$)/?", "/"))
                        .anyMatch(ROOT_OR_HOME.asMatchPredicate())) {
            return AuditRule.DANGEROUS_RM;
        }
        return IpAddresses.contactsPublicIp(command) ? AuditRule.RAW_IP_EGRESS : null;
    }

    private static SimpleCommand afterGitFlags(SimpleCommand git) {
        List<String> words = git.arguments();
        int at = 0;
        while (at < words.size() && words.get(at).startsWith("-")) {
            at += GIT_FLAGS_WITH_VALUE.contains(words.get(at)) ? 2 : 1;
        }
        return git.with(words.subList(Math.min(at, words.size()), words.size()));
    }

    private static boolean isDestructive(SimpleCommand subcommand) {
        boolean force = subcommand.hasFlag('f') || subcommand.hasFlag("--force");
        boolean dryRun = subcommand.hasFlag('n') || subcommand.hasFlag("--dry-run");
        return !subcommand.hasFlag("--help")
                && switch (subcommand.program()) {
                    case "push" ->
                        !dryRun && (force || subcommand.operands().stream().anyMatch(name -> name.startsWith("+")));
                    case "reset" -> subcommand.hasFlag("--hard");
                    case "clean" -> force && !dryRun;
                    case "branch" ->
                        subcommand.hasFlag('D')
                                || (force && (subcommand.hasFlag('d') || subcommand.hasFlag("--delete")));
                    case "filter-branch" -> true;
                    default -> false;
                };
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
