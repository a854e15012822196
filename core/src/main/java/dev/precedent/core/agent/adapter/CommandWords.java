package dev.precedent.core.agent.adapter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the words of a command line. Each is passed as one argument, and never to a shell. */
public final class CommandWords {
    private final List<String> words = new ArrayList<>();

    public CommandWords(String program) {
        words.add(program);
    }

    public CommandWords add(List<String> more) {
        words.addAll(more);
        return this;
    }

    public CommandWords when(boolean condition, String... more) {
        return add(condition ? List.of(more) : List.of());
    }

    /** Adds a flag and then its value, unless that is null. */
    public CommandWords option(String flag, @Nullable String value) {
        return add(value == null ? List.of() : List.of(flag, value));
    }

    /** Adds both as one word, so that a value which starts with a dash is no flag. */
    public CommandWords joined(String flag, @Nullable String value) {
        return add(value == null ? List.of() : List.of(flag + "=" + value));
    }

    public List<String> list() {
        return List.copyOf(words);
    }
}
