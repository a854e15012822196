package dev.precedent.core.agent.adapter;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Quotes arguments for a POSIX shell. */
public final class ShellQuoting {
    private ShellQuoting() {}

    /** Quotes only if needed. Recorded ids and folders may contain any character. */
    public static String quoted(String word) {
        boolean plain = !word.isEmpty()
                && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-+,:@".indexOf(c) >= 0);
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** A command line that first changes to the folder, if there is one. */
    public static String inFolder(@Nullable String folder, List<String> words) {
        return (folder == null ? "" : "cd " + quoted(folder.replaceFirst("^-", "./-")) + " && ")
                + words.stream().map(ShellQuoting::quoted).collect(joining(" "));
    }
}
