package dev.precedent.core.text.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A rule that is a regular expression. Its last group that matched is the secret, or else the whole match.
 *
 * <p>It is tried only where one of its hints stands, and compiled when that first happens.
 */
final class PatternRule implements Rule {
    private final String kind;
    private final List<String> hints;
    private final int lead;
    private final String expression;
    private volatile @Nullable Pattern pattern;

    /** @param hints in lower case, with spaces between them */
    PatternRule(String kind, String hints, String expression) {
        this(kind, hints, 0, expression);
    }

    /** @param lead how far before its hint a match may start */
    PatternRule(String kind, String hints, int lead, String expression) {
        this.lead = lead;
        this.kind = kind;
        this.hints = List.of(hints.split(" ", -1));
        this.expression = expression;
    }

    @Override
    public void find(Haystack text, List<Mask> masks) {
        for (MatchResult match : matches(text)) {
            int group = lastGroup(match);
            if (!Placeholders.is(match.group(group))) {
                masks.add(Mask.secret(match.start(group), match.end(group), kind));
            }
        }
    }

    @Override
    public List<String> hints() {
        return hints;
    }

    List<MatchResult> matches(Haystack text) {
        BitSet places = null;
        for (int index = 0; index < hints.size() && !text.hints().isEmpty(); index++) {
            BitSet more = text.hints().get(hints.get(index));
            if (more != null) {
                places = places == null ? new BitSet() : places;
                places.or(more);
            }
        }
        if (places == null) {
            return List.of();
        }
        List<MatchResult> matches = new ArrayList<>();
        Matcher matcher =
                compiled().matcher(text.text()).useTransparentBounds(true).useAnchoringBounds(false);
        int start = 0;
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            for (start = Math.max(start, place - lead); start <= place; start++) {
                if (matcher.region(start, text.text().length()).lookingAt()) {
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
