package dev.precedent.core.agent.adapter;

/** Quotes arguments for a POSIX shell. */
public final class ShellQuoting {
    private ShellQuoting() {}

    /** Quotes only if needed. Recorded ids and folders may contain any character. */
    public static String quoted(String word) {
        boolean plain = !word.isEmpty()
                && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-+,:@".indexOf(c) >= 0);
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
