package dev.precedent.core.text.redact;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;

/** Finds values assigned to names such as {@code DB_PASSWORD} or {@code apiKey}, but not code that uses them. */
final class Assignments implements Rule {
    private static final PatternRule ASSIGNMENT = new PatternRule(
            "password",
            "pass pwd secret token key credential auth",
            11,
            "(?i)(pass(?:word|wd|phrase)|(?<=_)(?:pass|pwd|auth)|(?<=;)pwd|secret(?:[_-]?key(?:_base)?)?|token|credentials?"
                    + "|(?:api|access|private|account|auth|encryption|signing|master|license)[_-]?key)"
                    + "\\\\?[\"'\\]]{0,2}+([ \\t]{0,16}+(?::=|=>|=(?!=)|:(?!:))[ \\t]{0,16}+)"
                    + "(?:\"((?:[^\"\\\\\\n]++|\\\\.){1,64}+)\"|\\\\\"([^\"\\n]{1,512}?)\\\\\"|'([^'\\n]{1,512}+)'|[\"'`]?+([^\\s\"'`]{1,512}+))");

    /** The longest name, with the quotes and spaces that may follow it. */
    private static final int MAX_TO_OPERATOR = 36;

    private static final Set<String> NOT_VALUES = Set.of(
            "string",
            "str",
            "text",
            "true",
            "false",
            "null",
            "none",
            "nil",
            "undefined",
            "required",
            "optional",
            "bool",
            "boolean",
            "number",
            "int",
            "any",
            "bytes",
            "secretstr",
            "password",
            "token",
            "secret",
            "include",
            "omit",
            "same-origin",
            "await",
            "new",
            "write",
            "read",
            "inherit");

    @Override
    public List<String> keywords() {
        return ASSIGNMENT.keywords();
    }

    @Override
    public void find(String text, BitSet offsets, List<Mask> masks) {
        for (MatchResult match : ASSIGNMENT.matches(text, beforeOperator(text, offsets))) {
            int group = PatternRule.lastGroup(match);
            boolean quoted = group < match.groupCount();
            String value = quoted ? match.group(group) : withoutTrailingPunctuation(match.group(group));
            boolean password = match.group(1).toLowerCase(Locale.ROOT).startsWith("p");
            boolean endsLine = match.end() == text.length() || text.charAt(match.end()) == '\n';
            boolean bare = match.group(2).equals("=")
                    || (password && endsLine && match.group(2).startsWith(":") && value.equals(match.group(group)));
            if (isSecret(value, quoted, password, bare)) {
                masks.add(Mask.secret(
                        match.start(group), match.start(group) + value.length(), password ? "password" : "secret"));
            }
        }
    }

    /** Most keywords are in prose or inside a name, and the expression need not be tried there. */
    private static BitSet beforeOperator(String text, BitSet offsets) {
        BitSet kept = new BitSet();
        for (int offset = offsets.nextSetBit(0); offset >= 0; offset = offsets.nextSetBit(offset + 1)) {
            int end = Math.min(text.length(), offset + MAX_TO_OPERATOR);
            if (text.indexOf(':', offset, end) >= 0 || text.indexOf('=', offset, end) >= 0) {
                kept.set(offset);
            }
        }
        return kept;
    }

    /** @param bare whether it looks like an environment or YAML file, where a plain word is a value, not a variable */
    private static boolean isSecret(String value, boolean quoted, boolean password, boolean bare) {
        if (value.length() < (password ? 3 : 6)
                || Placeholders.is(value)
                || NOT_VALUES.contains(value.toLowerCase(Locale.ROOT))) {
            return false;
        }
        if (quoted) {
            return password || value.indexOf(' ') < 0;
        }
        boolean digits = value.chars().anyMatch(Character::isDigit);
        boolean code = value.chars().anyMatch(c -> "([<{".indexOf(c) >= 0)
                || (!digits
                        && value.indexOf('.') > 0
                        && value.chars().allMatch(c -> Character.isJavaIdentifierPart(c) || c == '.' || c == '?'));
        if (code) {
            return bare && digits && value.indexOf('(') < 0;
        }
        return bare || digits || value.chars().anyMatch(c -> "!@#%^+".indexOf(c) >= 0);
    }

    private static String withoutTrailingPunctuation(String value) {
        int end = value.length();
        while (end > 0 && ",;.)}]\\".indexOf(value.charAt(end - 1)) >= 0) {
            end--;
        }
        return value.substring(0, end);
    }
}
