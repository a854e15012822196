package dev.precedent.core.feature.grep;

import java.util.ArrayList;
import java.util.List;

/** Extracts literals that every match of a pattern must contain. When in doubt, it finds none. */
final class RequiredLiterals {
    private RequiredLiterals() {}

    /** The longest literal of each alternative; empty if any alternative has none. */
    static List<String> of(String expression) {
        List<String> literals = new ArrayList<>();
        String longest = "";
        StringBuilder run = new StringBuilder();
        for (int at = 0; at <= expression.length(); ) {
            char c = at < expression.length() ? expression.charAt(at) : '|';
            boolean escapedSymbol =
                    c == '\\' && at + 1 < expression.length() && !Character.isLetterOrDigit(expression.charAt(at + 1));
            if (c == '\\'
                    && !escapedSymbol
                    && "dDwWsSbBAzt".indexOf(expression.charAt(Math.min(at + 1, expression.length() - 1))) < 0) {
                return List.of();
            }
            // After a group that only sets flags, a repeat would apply to the text before it.
            if (at > 0 && expression.startsWith("(?", at) && !expression.startsWith("(?:", at)) {
                return List.of();
            }
            if (escapedSymbol || (c < 0x80 && "\\|[(){}?*+.^$".indexOf(c) < 0)) {
                at += escapedSymbol ? 1 : 0;
                run.append(expression.charAt(at++));
                continue;
            }
            // What a repeat applies to may be absent.
            run.setLength(Math.max(0, run.length() - ("?*{+".indexOf(c) >= 0 ? 1 : 0)));
            longest = run.length() > longest.length() ? run.toString() : longest;
            run.setLength(0);
            if (c == '|') {
                literals.add(longest);
                longest = "";
            }
            at = skip(expression, at, c);
        }
        return literals.contains("") ? List.of() : literals;
    }

    private static int skip(String expression, int at, char c) {
        return switch (c) {
            case '\\' -> at + 2;
            case '[' -> endOfClass(expression, at);
            case '(' -> endOfGroup(expression, at);
            case '{' -> {
                int end = at + 1;
                while (end < expression.length() && "0123456789,".indexOf(expression.charAt(end)) >= 0) {
                    end++;
                }
                yield end;
            }
            default -> at + 1;
        };
    }

    static int endOfClass(String expression, int start) {
        int at = start + (expression.startsWith("[^", start) ? 2 : 1);
        at += expression.startsWith("]", at) ? 1 : 0;
        while (at < expression.length() && expression.charAt(at) != ']') {
            int named = expression.startsWith("[:", at) ? expression.indexOf(":]", at) : -1;
            at = named >= 0 ? named + 2 : at + (expression.charAt(at) == '\\' ? 2 : 1);
        }
        return Math.min(at + 1, expression.length());
    }

    private static int endOfGroup(String expression, int start) {
        int at = start + 1;
        while (at < expression.length() && expression.charAt(at) != ')') {
            char c = expression.charAt(at);
            at = c == '{' ? at + 1 : skip(expression, at, c);
        }
        return Math.min(at + 1, expression.length());
    }
}
