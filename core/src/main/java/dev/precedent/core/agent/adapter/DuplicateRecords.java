package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Hashes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Pairs the records that an agent writes twice. A copy is dropped only once its original has been seen, before it or
 * after. Until then it stands in for the original.
 *
 * @param kind keeps apart the twins of different kinds, such as prompts and replies
 */
public record DuplicateRecords(AdapterState state, String kind) {
    /** Twins stand close together. */
    private static final int RECENT = 32;

    private static final int OPENING = 24;

    /** Reads a copy that has the same id as its original. */
    public void copyById(String id, EventCollector events, Consumer<EventCollector> reading) {
        if (state.get(seen(), id).isEmpty()) {
            events.add(new Event.StandIn(label(id), EventCollector.of(reading), true));
        }
    }

    /** Must come before the original's own events. */
    public void originalById(String id, EventCollector events) {
        state.put(seen(), id, "seen", RECENT);
        events.add(new Event.Replaces(label(id)));
    }

    /** Reads a copy whose text is all or part of its original's. */
    public void copy(long line, String text, EventCollector events, Consumer<EventCollector> reading) {
        if (!text.isBlank() && state.get(seen(), hash(text)).isEmpty()) {
            await(line, text, new Event.StandIn(label(line), EventCollector.of(reading), false), events);
        }
    }

    /** The same for a copy that is written during a turn, and always before its original. */
    public void earlyCopy(long line, String text, EventCollector events, Consumer<EventCollector> reading) {
        if (!text.isBlank()) {
            await(line, text, new Event.StandIn(label(line), EventCollector.of(reading), true), events);
        }
    }

    private void await(long line, String text, Event.StandIn standIn, EventCollector events) {
        String words = Whitespace.normal(text);
        // Cut between words, since half a surrogate pair would not be saved as it is.
        String opening = words.substring(0, words.lastIndexOf(' ', OPENING) + 1);
        state.put(waiting(), Long.toString(line), words.length() + "\n" + hash(words) + "\n" + opening, RECENT);
        events.add(standIn);
    }

    /** Notes an original whose copies may also follow it. Must come before its own events. */
    public void original(List<String> texts, EventCollector events) {
        replaceCopies(texts, events);
        texts.forEach(text -> state.put(seen(), hash(text), "seen", RECENT));
    }

    /** Takes back the copies that one of these texts holds. Of equal copies, it takes the oldest. */
    public void replaceCopies(List<String> texts, EventCollector events) {
        for (String line : copiesIn(texts)) {
            state.remove(waiting(), line);
            events.add(new Event.Replaces(label(line)));
        }
    }

    /** Stops waiting for the originals of the copies in this text, and returns their lines. */
    public List<Long> keepCopiesIn(String text) {
        List<String> lines = copiesIn(List.of(text));
        lines.forEach(line -> state.remove(waiting(), line));
        return lines.stream().map(Long::valueOf).toList();
    }

    /** Stops waiting for any original. */
    public void keepAllCopies() {
        state.clear(waiting());
    }

    private List<String> copiesIn(List<String> texts) {
        List<String> lines = state.keys(waiting());
        List<String> candidates = lines.isEmpty()
                ? List.of()
                : texts.stream().map(Whitespace::normal).toList();
        Set<String> matched = new HashSet<>();
        List<String> found = new ArrayList<>();
        for (String line : lines) {
            String copy = state.get(waiting(), line);
            if (candidates.stream().anyMatch(words -> holds(words, copy)) && matched.add(copy)) {
                found.add(line);
            }
        }
        return found;
    }

    private static boolean holds(String words, String copy) {
        String[] fields = copy.split("\n", 3);
        int length = Integer.parseInt(fields[0]);
        int tries = 0;
        for (int at = words.indexOf(fields[2]);
                at >= 0 && at + length <= words.length() && tries++ < RECENT;
                at = words.indexOf(fields[2], at + 1)) {
            if (words.charAt(at + length - 1) == ' '
                    && hash(words.substring(at, at + length)).equals(fields[1])) {
                return true;
            }
        }
        return false;
    }

    /** Agents join the parts of a message in different ways. */
    private static String hash(String text) {
        return Long.toString(Hashes.of(Whitespace.normal(text).replace(" ", "")), Character.MAX_RADIX);
    }

    private String label(Object id) {
        return kind + " " + id;
    }

    private String seen() {
        return "seen " + kind;
    }

    private String waiting() {
        return "waiting " + kind;
    }
}
