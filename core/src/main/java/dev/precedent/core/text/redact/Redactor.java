package dev.precedent.core.text.redact;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Masks secrets and escapes control characters. Immutable and thread-safe. */
public final class Redactor {

    /** JSON strings nest: a record holds an argument, which holds a file. */
    private static final int MAX_NESTING = 3;

    /** The default mode without user patterns. The index records the terms that it masks. */
    public static final Redactor DEFAULT = new Redactor(RedactionMode.CAUTIOUS);

    private final RedactionMode mode;
    private final List<String> patterns;
    private final RuleSet rules;

    /**
     * A redacted passage.
     *
     * @param source its range in the original, widened where a cut would have split a secret
     * @param marks the ranges to highlight, in {@code text}
     */
    public record Redacted(String text, Span source, List<Span> marks) {}

    public Redactor(RedactionMode mode) {
        this(mode, List.of());
    }

    /** Adds the user's patterns, in RE2 syntax. They apply in every mode but {@code NONE}. */
    public Redactor(RedactionMode mode, List<String> patterns) {
        this.mode = mode;
        this.patterns = patterns;
        List<Rule> all = Rules.of(mode);
        if (mode != RedactionMode.NONE) {
            for (String pattern : patterns) {
                all.add(new UserRule(pattern));
            }
        }
        rules = new RuleSet(all);
    }

    /** Returns a redactor with the stricter of this mode and the given one. */
    public Redactor atLeast(RedactionMode minimum) {
        return mode.compareTo(minimum) >= 0 ? this : new Redactor(minimum, patterns);
    }

    public boolean masksNothing() {
        return mode == RedactionMode.NONE;
    }

    public String redact(String text) {
        return redact(text, new Span(0, text.length()), List.of()).text();
    }

    /** Redacts a whole text, and reports each mask. */
    public String redact(String text, Consumer<Mask> masked) {
        List<Mask> masks = masks(text, new Span(0, text.length()));
        masks.forEach(masked);
        return apply(masks, text, 0, text.length());
    }

    /** Redacts a name or title and joins its lines, so that it cannot pose as further output. */
    public String line(String text) {
        return redact(text).replace('\n', ' ');
    }

    public @Nullable String optionalLine(@Nullable String text) {
        return text == null ? null : line(text);
    }

    /**
     * Redacts a range of a text.
     *
     * @param marks sorted highlights in the original; one that overlaps a secret covers its whole mask
     */
    public Redacted redact(String text, Span wanted, List<Span> marks) {
        int from = Unicode.boundary(text, wanted.start());
        int to = Unicode.boundary(text, wanted.end());
        List<Mask> masks = masks(text, new Span(from, to));
        if (!masks.isEmpty()) {
            from = Math.min(from, masks.getFirst().start());
            to = Math.max(to, masks.getLast().end());
        }
        Output output = new Output(text, from, masks);
        List<Span> moved = new ArrayList<>();
        for (Span mark : marks) {
            if (mark.end() > from && mark.start() < to) {
                int start = output.advance(Math.max(from, mark.start()), false);
                int end = output.advance(Math.min(to, mark.end()), true);
                if (end > start) {
                    moved.add(new Span(start, end));
                }
            }
        }
        output.advance(to, true);
        return new Redacted(output.out.toString(), new Span(from, to), moved);
    }

    /** Redacts exactly this range, without widening it for a secret that crosses its edge. */
    public String redactWithin(String text, Span wanted) {
        List<Mask> masks = masks(text, wanted).stream()
                .map(mask -> new Mask(
                        Math.max(mask.start(), wanted.start()), Math.min(mask.end(), wanted.end()), mask.replacement()))
                .toList();
        return apply(masks, text, wanted.start(), wanted.end());
    }

    private static String apply(List<Mask> masks, String text, int from, int to) {
        Output output = new Output(text, from, masks);
        output.advance(to, true);
        return output.out.toString();
    }

    /** The masks that overlap a range of the text, sorted and disjoint. */
    public List<Mask> masks(String text, Span within) {
        if (masksNothing()) {
            return List.of();
        }
        int from = ContextLines.start(text, within.start());
        int to = ContextLines.end(text, within.end());
        List<Mask> found = new ArrayList<>();
        PrivateKeys.find(text, from, to, found);
        for (Mask mask : find(text.substring(from, to), MAX_NESTING)) {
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
        rules.find(text, found);
        VisibleText visible = VisibleText.of(text);
        if (visible != null) {
            List<Mask> uncovered = new ArrayList<>();
            rules.find(visible.text(), uncovered);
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

    /** The parts of a range that no mask covers. */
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

    /** Removes the secrets, for matching against user input. */
    public String withoutSecrets(String text) {
        return unmasked(text, new Span(0, text.length())).stream()
                .map(span -> text.substring(span.start(), span.end()))
                .collect(joining(" "));
    }

    /** Whether it masks nothing that {@link #DEFAULT} does not. */
    public boolean isWithinDefault() {
        return mode.compareTo(RedactionMode.CAUTIOUS) <= 0 && patterns.isEmpty();
    }

    /** Copies the text from left to right, replacing each secret with its mask. */
    private static final class Output {
        final StringBuilder out = new StringBuilder();
        private final String text;
        private final Deque<Mask> masks;
        private int at;

        Output(String text, int from, List<Mask> masks) {
            this.text = text;
            this.masks = new ArrayDeque<>(masks);
            at = from;
        }

        /** Copies up to an index of the original, or to an edge of the secret there. Returns the output's length. */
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
