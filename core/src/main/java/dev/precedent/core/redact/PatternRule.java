package dev.precedent.core.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A rule that is a regular expression. Its last group that matched is the secret, or else the whole match.
 *
 * <p>It is compiled and run only for a text that holds one of its hints, which most texts do not.
 */
final class PatternRule implements Rule {
    private final String kind;
    private final List<String> hints;
    private final String expression;
    private volatile @Nullable Pattern pattern;

    /** @param hints in lower case, with spaces between them */
    PatternRule(String kind, String hints, String expression) {
        this.kind = kind;
        this.hints = List.of(hints.split(" ", -1));
        this.expression = expression;
    }

    @Override
    public void find(Haystack text, int base, List<Mask> masks) {
        for (MatchResult match : matches(text)) {
            int group = lastGroup(match);
            if (!Placeholders.is(match.group(group))) {
                masks.add(Mask.secret(base + match.start(group), base + match.end(group), kind));
            }
        }
    }

    List<MatchResult> matches(Haystack text) {
        for (String hint : hints) {
            if (text.lower().contains(hint)) {
                Pattern compiled = pattern;
                if (compiled == null) {
                    compiled = Pattern.compile(expression);
                    pattern = compiled;
                }
                List<MatchResult> matches = new ArrayList<>();
                for (Matcher matcher = compiled.matcher(text.text()); matcher.find(); ) {
                    matches.add(matcher.toMatchResult());
                }
                return matches;
            }
        }
        return List.of();
    }

    static int lastGroup(MatchResult match) {
        int group = match.groupCount();
        while (group > 0 && match.start(group) < 0) {
            group--;
        }
        return group;
    }
}
