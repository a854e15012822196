package dev.precedent.core.text.shell;

import java.util.List;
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
}
