package dev.precedent.core.text.redact;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies rules to a text. One pass finds all their keywords, ignoring case, and only the rules concerned are run. */
final class RuleSet {
    /** Keywords are looked up by a prefix of this length, with five bits for each character. */
    private static final int PREFIX = 3;

    private static final int BITS = 5;
    private static final int SLOTS = 1 << (PREFIX * BITS);
    private static final BitSet NO_OFFSETS = new BitSet();

    private record Keyword(String text, int rule) {}

    private final List<Rule> rules;
    private final boolean[] usedSlots = new boolean[SLOTS];
    private final Map<Integer, List<Keyword>> bySlot = new HashMap<>();

    /** Each spelling of the keywords that are shorter than the prefix. They may have at most one letter. */
    private final List<Keyword> shorter = new ArrayList<>();

    RuleSet(List<Rule> rules) {
        this.rules = rules;
        for (int rule = 0; rule < rules.size(); rule++) {
            for (String text : rules.get(rule).keywords()) {
                add(new Keyword(text, rule));
            }
        }
    }

    private void add(Keyword keyword) {
        String text = keyword.text();
        if (text.length() < PREFIX) {
            shorter.add(keyword);
            shorter.add(new Keyword(text.toUpperCase(Locale.ROOT), keyword.rule()));
        } else {
            int slot = next(next(next(0, text.charAt(0)), text.charAt(1)), text.charAt(2));
            usedSlots[slot] = true;
            bySlot.computeIfAbsent(slot, unused -> new ArrayList<>()).add(keyword);
        }
    }

    /** The low five bits of an ASCII letter are the same in both cases. */
    private static int next(int slot, char c) {
        int bits = (c < 0x80 ? c : Character.toLowerCase(c)) & ((1 << BITS) - 1);
        return ((slot << BITS) | bits) & (SLOTS - 1);
    }

    void find(String text, List<Mask> masks) {
        @Nullable BitSet[] offsets = scan(text);
        for (int rule = 0; rule < offsets.length; rule++) {
            if (offsets[rule] != null || rules.get(rule).keywords().isEmpty()) {
                rules.get(rule).find(text, requireNonNullElse(offsets[rule], NO_OFFSETS), masks);
            }
        }
    }

    private @Nullable BitSet[] scan(String text) {
        @Nullable BitSet[] offsets = new BitSet[rules.size()];
        char[] chars = text.toCharArray();
        int slot = 0;
        for (int at = 0; at < chars.length; at++) {
            slot = next(slot, chars[at]);
            if (usedSlots[slot]) {
                check(text, at + 1 - PREFIX, slot, offsets);
            }
        }
        for (Keyword keyword : shorter) {
            char first = keyword.text().charAt(0);
            for (int at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + 1)) {
                if (text.startsWith(keyword.text(), at)) {
                    note(keyword, at, offsets);
                }
            }
        }
        return offsets;
    }

    private void check(String text, int at, int slot, @Nullable BitSet[] offsets) {
        for (Keyword keyword : requireNonNull(bySlot.get(slot))) {
            int length = keyword.text().length();
            // Most candidates fail at their last character, which is much cheaper to compare.
            if (at >= 0
                    && at + length <= text.length()
                    && next(0, text.charAt(at + length - 1))
                            == next(0, keyword.text().charAt(length - 1))
                    && text.regionMatches(true, at, keyword.text(), 0, length)) {
                note(keyword, at, offsets);
            }
        }
    }

    private static void note(Keyword keyword, int at, @Nullable BitSet[] offsets) {
        BitSet own = requireNonNullElseGet(offsets[keyword.rule()], BitSet::new);
        own.set(at);
        offsets[keyword.rule()] = own;
    }
}
