package dev.precedent.core.text.shell;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes the keywords, assignments and wrappers such as {@code sudo} that precede a program. */
final class Wrappers {
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "elif", "else", "while", "until", "do", "!", "{", "}");

    /** Maps each wrapper to its one-letter flags that take a value. */
    private static final Map<String, String> PROGRAMS = Map.ofEntries(
            Map.entry("sudo", "ugChpDRT"),
            Map.entry("doas", "uC"),
            Map.entry("env", "uC"),
            Map.entry("command", ""),
            Map.entry("exec", "a"),
            Map.entry("time", "fo"),
            Map.entry("wsl", "du"),
            Map.entry("nice", "n"),
            Map.entry("timeout", "sk"),
            Map.entry("xargs", "IndPLsEa"),
            Map.entry("nohup", ""));

    private Wrappers() {}

    static List<String> removed(List<String> words) {
        int at = 0;
        while (at < words.size()) {
            String word = words.get(at);
            String name = word.substring(word.lastIndexOf('/') + 1);
            String valued = PROGRAMS.get(name);
            boolean onlyLooksUp = name.equals("command")
                    && at + 1 < words.size()
                    && words.get(at + 1).equalsIgnoreCase("-v");
            if (KEYWORDS.contains(word) || word.matches("(?s)[A-Za-z_]\\w*\\+?=.*")) {
                at++;
            } else if (valued != null && !onlyLooksUp) {
                for (at++; at < words.size() && words.get(at).startsWith("-"); at++) {
                    at += words.get(at).length() == 2
                                    && valued.indexOf(words.get(at).charAt(1)) >= 0
                            ? 1
                            : 0;
                }
                at += name.equals("timeout") ? 1 : 0;
            } else {
                break;
            }
        }
        return List.copyOf(words.subList(Math.min(at, words.size()), words.size()));
    }
}
