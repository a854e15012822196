package dev.precedent.core.agent.adapter;

/** Writes commands for a person to paste. */
public final class ShellQuoting {
    private ShellQuoting() {}

    /** A word that the shell takes as it is. Recorded ids and folders may hold anything. */
    public static String quoted(String word) {
        boolean plain = !word.isEmpty()
                && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-+,:@".indexOf(c) >= 0);
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
