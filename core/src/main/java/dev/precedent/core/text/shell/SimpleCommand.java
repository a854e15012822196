package dev.precedent.core.text.shell;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A program with its arguments, unquoted. A {@code $} that the shell would not expand is written {@code \$}, and a
 * {@code ~} that it would is written {@code $HOME}.
 *
 * @param words without the leading assignments and wrappers, such as {@code sudo}
 * @param input its here-documents and here-strings
 * @param outputs the files that its output is redirected to
 * @param upstream the programs whose output it reads, through a pipe or a substitution
 * @param substituted the upstream programs whose output replaces a word
 */
public record SimpleCommand(
        List<String> words, String input, List<String> outputs, Set<String> upstream, Set<String> substituted) {
    /** The placeholder in a word for another command's output. */
    public static final String SUBSTITUTION = "${output}";

    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "ash", "fish");
    private static final Set<String> GIT_FLAGS_WITH_VALUE =
            Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace");

    /** The program's name, without its folder. */
    public String program() {
        return words.isEmpty()
                ? ""
                : words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
    }

    public List<String> arguments() {
        return words.subList(Math.min(1, words.size()), words.size());
    }

    /** The arguments that are not flags. */
    public List<String> operands() {
        return arguments().stream().filter(word -> !word.startsWith("-")).toList();
    }

    /** Whether it has a one-letter flag, alone or among others, before any {@code --}. */
    public boolean hasFlag(char letter) {
        return arguments().stream()
                .takeWhile(word -> !word.equals("--"))
                .anyMatch(word -> word.matches("-[A-Za-z0-9]+") && word.indexOf(letter) > 0);
    }

    public boolean hasFlag(String name) {
        return arguments().stream().takeWhile(word -> !word.equals("--")).anyMatch(name::equals);
    }

    public boolean writesFile() {
        return !outputs.isEmpty();
    }

    public boolean isShell() {
        return SHELLS.contains(program());
    }

    /** Whether it is a shell that runs what it reads, rather than a file or an argument. */
    public boolean runsItsInput() {
        return isShell()
                && !hasFlag('c')
                && !hasFlag('n')
                && (hasFlag('s')
                        || operands().isEmpty()
                        || operands().getFirst().equals("/dev/stdin"));
    }

    public SimpleCommand with(List<String> otherWords) {
        return new SimpleCommand(otherWords, input, outputs, upstream, substituted);
    }

    /** For git, its subcommand as a command, without git's own flags; for other programs, a command with no words. */
    public SimpleCommand gitSubcommand() {
        int at = program().equals("git") || program().equals("git.exe") ? 1 : words.size();
        while (at < words.size() && words.get(at).startsWith("-")) {
            at += GIT_FLAGS_WITH_VALUE.contains(words.get(at)) ? 2 : 1;
        }
        return with(words.subList(Math.min(at, words.size()), words.size()));
    }

    /** The value of the first of these flags, given as the next word or after an equals sign. */
    public Optional<String> valueOf(String... flags) {
        for (int at = 1; at < words.size(); at++) {
            for (String flag : flags) {
                if (words.get(at).equals(flag) && at + 1 < words.size()) {
                    return Optional.of(words.get(at + 1));
                }
                if (words.get(at).startsWith(flag + "=")) {
                    return Optional.of(words.get(at).substring(flag.length() + 1));
                }
            }
        }
        return Optional.empty();
    }
}
