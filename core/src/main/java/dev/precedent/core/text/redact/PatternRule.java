package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds secrets with a regular expression. The secret is the last group that matched, or else the whole match.
 *
 * <p>The expression is tried only near one of its keywords, and is compiled on first use.
 */
final class PatternRule implements Rule {
    private final String kind;
    private final List<String> keywords;
    private final int lead;
    private final String expression;
    private volatile @Nullable Pattern pattern;

    /** @param keywords in lower case, separated by spaces */
    PatternRule(String kind, String keywords, String expression) {
        this(kind, keywords, 0, expression);
    }

    /** @param lead how far before its keyword a match may start */
    PatternRule(String kind, String keywords, int lead, String expression) {
        this.lead = lead;
        this.kind = kind;
        this.keywords = List.of(keywords.split(" ", -1));
        this.expression = expression;
    }

    @Override
    public void find(String text, BitSet offsets, List<Mask> masks) {
        for (MatchResult match : matches(text, offsets)) {
            int group = lastGroup(match);
            if (!Placeholders.is(match.group(group))) {
                masks.add(Mask.secret(match.start(group), match.end(group), kind));
            }
        }
    }

    @Override
    public List<String> keywords() {
        return keywords;
    }

    List<MatchResult> matches(String text, BitSet offsets) {
        List<MatchResult> matches = new ArrayList<>();
        Matcher matcher = compiled().matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
        int start = 0;
        for (int offset = offsets.nextSetBit(0); offset >= 0; offset = offsets.nextSetBit(offset + 1)) {
            for (start = Math.max(start, offset - lead); start <= offset; start++) {
                if (matcher.region(start, text.length()).lookingAt()) {
                    matches.add(matcher.toMatchResult());
                    start = matcher.end() - 1;
                }
            }
        }
        return matches;
    }

    private Pattern compiled() {
        Pattern compiled = pattern;
        if (compiled == null) {
            compiled = Pattern.compile(expression);
            pattern = compiled;
        }
        return compiled;
    }

    static int lastGroup(MatchResult match) {
        int group = match.groupCount();
        while (group > 0 && match.start(group) < 0) {
            group--;
        }
        return group;
    }
}
