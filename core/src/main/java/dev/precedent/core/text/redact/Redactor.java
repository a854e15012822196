package dev.precedent.core.text.redact;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes recorded text safe to show. Immutable, and shared by all threads. */
public final class Redactor {
    /** How far along a very long line a secret is looked for on either side of a passage. */
    private static final int REACH = 4096;

    /** A record quotes an argument, which quotes a file. */
    private static final int LEVELS_OF_QUOTING = 3;

    /** The default mode without a user's patterns. The index notes the words that it masks. */
    public static final Redactor USUAL = new Redactor(RedactionMode.CAUTIOUS);

    private final RedactionMode mode;
    private final List<String> patterns;
    private final List<Rule> rules;
    private final KeywordScanner hints;

    /**
     * A stretch of text that has passed the gate.
     *
     * @param source where it lies in the original; wider than was asked for where a cut would have split a secret
     * @param marks the stretches to highlight, in {@code text}
     */
    public record Redacted(String text, Span source, List<Span> marks) {}

    public Redactor(RedactionMode mode) {
        this(mode, List.of());
    }

    /**
     * A gate with rules of the user's own.
     *
     * @param patterns further secrets, in RE2's syntax; they apply in every mode that masks */
    public Redactor(RedactionMode mode, List<String> patterns) {
        this.mode = mode;
        this.patterns = patterns;
        rules = Rules.of(mode);
        for (String pattern : mode == RedactionMode.NONE ? List.<String>of() : patterns) {
            rules.add(new UserRule(pattern));
        }
        Set<String> all = new HashSet<>();
        rules.forEach(rule -> all.addAll(rule.hints()));
        hints = new KeywordScanner(all);
    }

    /** This gate, or one that masks as much as the given mode if this masks less. */
    public Redactor atLeast(RedactionMode least) {
        return mode.compareTo(least) >= 0 ? this : new Redactor(least, patterns);
    }

    public boolean masksNothing() {
        return mode == RedactionMode.NONE;
    }

    public String pass(String text) {
        return pass(text, new Span(0, text.length()), List.of()).text();
    }

    /** Passes a whole text, and tells of each secret in it. */
    public String pass(String text, Consumer<Mask> masked) {
        List<Mask> masks = masks(text, new Span(0, text.length()));
        masks.forEach(masked);
        Rendering rendering = new Rendering(text, 0, masks);
        rendering.advance(text.length(), true);
        return rendering.out.toString();
    }

    /** A name or a title: one line, so that it cannot pose as further lines of the output. */
    public String line(String text) {
        return pass(text).replace('\n', ' ');
    }

    public @Nullable String optionalLine(@Nullable String text) {
        return text == null ? null : line(text);
    }

    /**
     * Passes a stretch of a text.
     *
     * @param marks stretches of the original, in order; one that touches a secret marks the whole mask */
    public Redacted pass(String text, Span wanted, List<Span> marks) {
        int from = Unicode.boundary(text, wanted.start());
        int to = Unicode.boundary(text, wanted.end());
        List<Mask> masks = masks(text, new Span(from, to));
        if (!masks.isEmpty()) {
            from = Math.min(from, masks.getFirst().start());
            to = Math.max(to, masks.getLast().end());
        }
        Rendering rendering = new Rendering(text, from, masks);
        List<Span> moved = new ArrayList<>();
        for (Span mark : marks) {
            if (mark.end() > from && mark.start() < to) {
                int start = rendering.advance(Math.max(from, mark.start()), false);
                int end = rendering.advance(Math.min(to, mark.end()), true);
                if (end > start) {
                    moved.add(new Span(start, end));
                }
            }
        }
        rendering.advance(to, true);
        return new Redacted(rendering.out.toString(), new Span(from, to), moved);
    }

    /** Passes a stretch of a text and nothing around it, even if a secret starts earlier. */
    public String passWithin(String text, Span wanted) {
        List<Mask> masks = masks(text, wanted).stream()
                .map(mask -> new Mask(
                        Math.max(mask.start(), wanted.start()), Math.min(mask.end(), wanted.end()), mask.replacement()))
                .toList();
        Rendering rendering = new Rendering(text, wanted.start(), masks);
        rendering.advance(wanted.end(), true);
        return rendering.out.toString();
    }

    /** The secrets that overlap a stretch of the text, in order and apart from each other. */
    public List<Mask> masks(String text, Span within) {
        if (masksNothing()) {
            return List.of();
        }
        int from = within.start();
        // From the line before, which may hold the name of a value on this one.
        for (int breaks = 0;
                from > 0 && within.start() - from < REACH && (text.charAt(from - 1) != '\n' || ++breaks < 2); ) {
            from--;
        }
        int to = within.end();
        while (to < text.length() && to - within.end() < REACH && text.charAt(to) != '\n') {
            to++;
        }
        List<Mask> found = new ArrayList<>();
        PrivateKeys.find(text, from, to, found);
        for (Mask mask : find(text.substring(from, to), LEVELS_OF_QUOTING)) {
            found.add(new Mask(from + mask.start(), from + mask.end(), mask.replacement()));
        }
        if (found.isEmpty()) {
            return found;
        }
        found.sort(comparingInt(Mask::start));
        List<Mask> merged = new ArrayList<>();
        for (Mask mask : found) {
            if (merged.isEmpty() || mask.start() >= merged.getLast().end()) {
                merged.add(mask);
            } else {
                Mask last = merged.removeLast();
                merged.add(new Mask(last.start(), Math.max(last.end(), mask.end()), last.replacement()));
            }
        }
        merged.removeIf(mask -> mask.end() <= within.start() || mask.start() >= within.end());
        return merged;
    }

    private List<Mask> find(String text, int levels) {
        List<Mask> found = new ArrayList<>();
        Rule.Haystack haystack = hints.in(text);
        rules.forEach(rule -> rule.find(haystack, found));
        VisibleText visible = VisibleText.of(text);
        if (visible != null) {
            List<Mask> uncovered = new ArrayList<>();
            Rule.Haystack plain = hints.in(visible.text());
            rules.forEach(rule -> rule.find(plain, uncovered));
            uncovered.forEach(mask -> found.add(visible.inOriginal(mask)));
        }
        UnescapedText unescaped = levels == 0 ? null : UnescapedText.of(text);
        if (unescaped != null) {
            List<Mask> inner = find(unescaped.text(), levels - 1);
            PrivateKeys.find(unescaped.text(), 0, unescaped.text().length(), inner);
            inner.forEach(mask -> found.add(unescaped.inOriginal(mask)));
        }
        return found;
    }

    /** The stretches of a text, within one, that no mask covers. */
    public List<Span> unmasked(String text, Span within) {
        List<Span> clear = new ArrayList<>();
        int at = within.start();
        for (Mask mask : masks(text, within)) {
            if (mask.start() > at) {
                clear.add(new Span(at, mask.start()));
            }
            at = mask.end();
        }
        if (at < within.end() || at == within.start()) {
            clear.add(new Span(at, within.end()));
        }
        return clear;
    }

    /** A text with a space for each secret, to be matched against what a user types. */
    public String withoutSecrets(String text) {
        return unmasked(text, new Span(0, text.length())).stream()
                .map(span -> text.substring(span.start(), span.end()))
                .collect(joining(" "));
    }

    /** Whether it masks nothing that {@link #USUAL} does not. */
    public boolean isWithinUsual() {
        return mode.compareTo(RedactionMode.CAUTIOUS) <= 0 && patterns.isEmpty();
    }

    /** Copies the text from left to right, putting each mask in place of its secret. */
    private static final class Rendering {
        final StringBuilder out = new StringBuilder();
        private final String text;
        private final Deque<Mask> masks;
        private int at;

        Rendering(String text, int from, List<Mask> masks) {
            this.text = text;
            this.masks = new ArrayDeque<>(masks);
            at = from;
        }

        /** Copies up to an index of the original, and returns the length so far. Inside a secret, stops at an edge. */
        int advance(int index, boolean pastSecret) {
            while (at < index) {
                Mask mask = masks.peek();
                int plainEnd = mask == null ? index : Math.min(index, mask.start());
                ControlCharacters.append(text, at, plainEnd, out);
                at = plainEnd;
                if (mask == null || at == index || (mask.end() > index && !pastSecret)) {
                    break;
                }
                out.append(masks.remove().replacement());
                at = mask.end();
            }
            return out.length();
        }
    }
}
