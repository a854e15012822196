package dev.precedent.core.agent.adapter;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Platform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Quotes arguments for a shell. */
public final class ShellQuoting {
    private ShellQuoting() {}

    /** Quotes for a POSIX shell, and only if needed. Recorded ids and folders may contain any character. */
    public static String quoted(String word) {
        boolean plain = !word.isEmpty()
                && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-+,:@".indexOf(c) >= 0);
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Quotes for the user's shell. On Windows that may be cmd, PowerShell or bash, which agree only on double quotes around plain text. */
    public static String forUser(String word) {
        if (!Platform.isWindows() || quoted(word).equals(word)) {
            return quoted(word);
        }
        return word.matches("[^\"\u201C-\u201E$`%!\r\n]*(?<!\\\\)") ? '"' + word + '"' : forPowerShell(word);
    }

    /** PowerShell also takes typographic quotes for quotes. */
    public static String forPowerShell(String word) {
        return "'" + word.replaceAll("['\u2018-\u201B]", "$0$0") + "'";
    }

    /** A command line for the user that first changes to the folder, if there is one. */
    public static String inFolder(@Nullable String folder, List<String> words) {
        return (folder == null ? "" : "cd " + forUser(folder.replaceFirst("^-", "./-")) + " && ")
                + words.stream().map(ShellQuoting::forUser).collect(joining(" "));
    }
}
