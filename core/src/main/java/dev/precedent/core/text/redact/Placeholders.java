package dev.precedent.core.text.redact;

import java.util.Locale;

/** Recognises variables, templates and other placeholders for a secret. */
final class Placeholders {
    private Placeholders() {}

    static boolean is(String value) {
        boolean variable = value.startsWith("${")
                || value.startsWith("$(")
                || value.startsWith("$env:")
                || (value.startsWith("$")
                        && value.equals(value.toUpperCase(Locale.ROOT))
                        && value.chars().noneMatch(Character::isDigit));
        return variable
                || value.startsWith("{{")
                || (value.startsWith("<") && value.endsWith(">"))
                || (value.startsWith("{") && value.endsWith("}"))
                || (value.startsWith("%") && value.endsWith("%"))
                || value.startsWith("[redacted:")
                || value.chars().allMatch(c -> c == '*' || c == '.' || c == '…');
    }
}
