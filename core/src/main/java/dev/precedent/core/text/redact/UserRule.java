package dev.precedent.core.text.redact;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.BitSet;
import java.util.List;

/** Matches a pattern from the configuration file. RE2 runs any pattern in linear time. */
final class UserRule implements Rule {
    private final Pattern pattern;

    UserRule(String expression) {
        pattern = Pattern.compile(expression);
    }

    @Override
    public void find(String text, BitSet offsets, List<Mask> masks) {
        for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
            if (matcher.end() > matcher.start()) {
                masks.add(Mask.secret(matcher.start(), matcher.end(), "custom"));
            }
        }
    }
}
