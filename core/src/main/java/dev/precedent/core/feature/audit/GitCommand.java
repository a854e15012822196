package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A git command.
 *
 * @param subcommand what follows git's own flags
 * @param folder the value of {@code -C}, or a dot
 */
record GitCommand(SimpleCommand subcommand, String folder) {

    private static final Pattern SUBCOMMAND_FLAG_WITH_VALUE = Pattern.compile(
            "-[bBocj]|--(?:reason|branch|depth|origin|config|jobs|filter|reference|template|shallow-since|separate-git-dir)");

    static Optional<GitCommand> of(SimpleCommand command) {
        SimpleCommand subcommand = command.gitSubcommand();
        SimpleCommand ownFlags = command.with(command.words()
                .subList(0, command.words().size() - subcommand.words().size()));
        return subcommand.words().isEmpty()
                ? Optional.empty()
                : Optional.of(new GitCommand(subcommand, ownFlags.valueOf("-C").orElse(".")));
    }

    static Stream<GitCommand> in(Step step) {
        return step.commands().stream().flatMap(command -> of(command).stream());
    }

    boolean is(String... names) {
        return List.of(names).contains(subcommand.program());
    }

    boolean restoresStash() {
        return is("stash") && (action().equals("pop") || action().equals("apply"));
    }

    boolean isDestructive() {
        boolean dryRun = subcommand.hasFlag('n') || subcommand.hasFlag("--dry-run");
        return !subcommand.hasFlag("--help")
                && switch (subcommand.program()) {
                    case "push" ->
                        !dryRun && (forces() || subcommand.operands().stream().anyMatch(name -> name.startsWith("+")));
                    case "reset" -> subcommand.hasFlag("--hard");
                    case "clean" -> forces() && !dryRun;
                    case "branch" ->
                        subcommand.hasFlag('D')
                                || (forces() && (subcommand.hasFlag('d') || subcommand.hasFlag("--delete")));
                    case "filter-branch" -> true;
                    default -> false;
                };
    }

    /** The branch that it creates. {@code -B} and {@code -C} do not count, since they also reset one that exists. */
    Optional<String> newBranch() {
        List<String> words = subcommand.arguments();
        return switch (subcommand.program()) {
            case "checkout", "switch", "worktree" ->
                words.stream()
                        .dropWhile(word -> !word.matches("-q?[bc]|--create|--orphan"))
                        .skip(1)
                        .findFirst();
            case "branch" ->
                words.stream().limit(1).filter(word -> !word.startsWith("-")).findFirst();
            case "fetch" ->
                words.stream()
                        .filter(word -> word.matches(".*pull/\\d+/head:.+"))
                        .map(word -> word.substring(word.indexOf(':') + 1))
                        .findFirst();
            default -> Optional.empty();
        };
    }

    /** The folder of the worktree or clone that it creates, as it was typed. */
    Optional<String> newCheckout() {
        List<String> operands = operands();
        if (is("clone") && operands.size() == 1) {
            return Optional.of(RecordedPaths.lastName(operands.getFirst().replace(':', '/'))
                    .replaceFirst("\\.git$", ""));
        }
        return is("clone") || (is("worktree") && action().equals("add"))
                ? operands.stream().skip(1).findFirst()
                : Optional.empty();
    }

    private boolean forces() {
        return subcommand.hasFlag('f') || subcommand.hasFlag("--force");
    }

    private String action() {
        return subcommand.operands().stream().findFirst().orElse("");
    }

    private List<String> operands() {
        List<String> words = subcommand.words();
        return IntStream.range(1, words.size())
                .filter(at -> !words.get(at).startsWith("-")
                        && !SUBCOMMAND_FLAG_WITH_VALUE
                                .matcher(words.get(at - 1))
                                .matches())
                .mapToObj(words::get)
                .toList();
    }
}
