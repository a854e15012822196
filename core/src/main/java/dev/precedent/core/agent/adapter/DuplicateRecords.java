package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Hashes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Deduplicates records that an agent writes twice. A copy is indexed unless its original appears, before or after it.
 *
 * @param kind separates unrelated records, such as prompts and replies
 */
public record DuplicateRecords(AdapterState state, String kind) {
    /** A copy is never far from its original. */
    private static final int RECENT = 32;

    /** A pending copy is saved as its length, its hash and about this many characters of its start. */
    private static final int PREFIX_LENGTH = 24;

    /** At how many occurrences of that start in a text the hash is compared. */
    private static final int MAX_TRIES = 32;

    /** Reads a copy that has the same id as its original. */
    public void copyById(String id, EventCollector events, Consumer<EventCollector> reader) {
        if (state.get(seen(), id).isEmpty()) {
            events.add(new Event.Provisional(label(id), EventCollector.of(reader), true));
        }
    }

    /** Call before adding the original's events. */
    public void originalById(String id, EventCollector events) {
        state.put(seen(), id, "seen", RECENT);
        events.add(new Event.Retract(label(id)));
    }

    /** Reads a copy whose text is all or part of its original's. */
    public void copy(long line, String text, EventCollector events, Consumer<EventCollector> reader) {
        if (!text.isBlank() && state.get(seen(), hash(text)).isEmpty()) {
            addPending(line, text, new Event.Provisional(label(line), EventCollector.of(reader), false), events);
        }
    }

    /** Like {@link #copy}, for a copy that is written mid-turn and always precedes its original. */
    public void earlyCopy(long line, String text, EventCollector events, Consumer<EventCollector> reader) {
        if (!text.isBlank()) {
            addPending(line, text, new Event.Provisional(label(line), EventCollector.of(reader), true), events);
        }
    }

    private void addPending(long line, String text, Event.Provisional entries, EventCollector events) {
        String words = Whitespace.normalize(text);
        // Cut between words, since half a surrogate pair would not survive being saved.
        String prefix = words.substring(0, words.lastIndexOf(' ', PREFIX_LENGTH) + 1);
        state.put(pending(), Long.toString(line), words.length() + "\n" + hash(words) + "\n" + prefix, RECENT);
        events.add(entries);
    }

    /** Registers an original whose copies may precede or follow it. Call before adding its events. */
    public void original(List<String> texts, EventCollector events) {
        replaceCopies(texts, List.of(), events);
        texts.forEach(text -> state.put(seen(), hash(text), "seen", RECENT));
    }

    /** Retracts the copies that one of {@code texts} contains or one of {@code exact} equals. Of equal copies, only the oldest is retracted. */
    public void replaceCopies(List<String> texts, List<String> exact, EventCollector events) {
        for (String line : copiesIn(texts, exact)) {
            state.remove(pending(), line);
            events.add(new Event.Retract(label(line)));
        }
    }

    /** Makes the copies that this text contains permanent, and returns their lines. */
    public List<Long> keepCopiesIn(String text) {
        List<String> lines = copiesIn(List.of(text), List.of());
        lines.forEach(line -> state.remove(pending(), line));
        return lines.stream().map(Long::valueOf).toList();
    }

    /** Makes all pending copies permanent. */
    public void keepAllCopies() {
        state.clear(pending());
    }

    /** Forgets the originals, so that the same text is not taken for their copy again. */
    public void forgetOriginals() {
        state.clear(seen());
    }

    private List<String> copiesIn(List<String> texts, List<String> exact) {
        List<String> lines = state.keys(pending());
        if (lines.isEmpty()) {
            return lines;
        }
        List<String> candidates = texts.stream().map(Whitespace::normalize).toList();
        List<String> hashes = exact.stream().map(DuplicateRecords::hash).toList();
        Set<String> matched = new HashSet<>();
        List<String> found = new ArrayList<>();
        for (String line : lines) {
            String copy = state.get(pending(), line);
            boolean held = hashes.contains(copy.split("\n", 3)[1])
                    || candidates.stream().anyMatch(words -> contains(words, copy));
            if (held && matched.add(copy)) {
                found.add(line);
            }
        }
        return found;
    }

    private static boolean contains(String words, String copy) {
        String[] fields = copy.split("\n", 3);
        int length = Integer.parseInt(fields[0]);
        int tries = 0;
        for (int at = words.indexOf(fields[2]);
                at >= 0 && at + length <= words.length() && tries++ < MAX_TRIES;
                at = words.indexOf(fields[2], at + 1)) {
            if (words.charAt(at + length - 1) == ' '
                    && hash(words.substring(at, at + length)).equals(fields[1])) {
                return true;
            }
        }
        return false;
    }

    /** Ignores whitespace, because agents join the parts of a message in different ways. */
    private static String hash(String text) {
        return Long.toString(Hashes.of(Whitespace.remove(text)), Character.MAX_RADIX);
    }

    private String label(Object id) {
        return kind + " " + id;
    }

    private String seen() {
        return "seen " + kind;
    }

    private String pending() {
        return "waiting " + kind;
    }
}
