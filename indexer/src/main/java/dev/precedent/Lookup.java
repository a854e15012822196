package dev.precedent;

import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.TimeSpan;
import java.time.Clock;
import java.util.function.BiConsumer;

/**
 * A search with filters. Immutable: each method returns a new one. Different filters must all hold; one that is given
 * twice takes either value. Values are checked when the search runs.
 */
public final class Lookup {
    private final String words;
    private final int limit;
    private final BiConsumer<Filters.Builder, Clock> selection;

    private Lookup(String words, int limit, BiConsumer<Filters.Builder, Clock> selection) {
        this.words = words;
        this.limit = limit;
        this.selection = selection;
    }

    /**
     * Starts a search for ten passages in all of history.
     *
     * @param words in the grammar of {@code precedent search}; with none, the newest entries are listed
     * @return the lookup
     */
    public static Lookup of(String words) {
        return new Lookup(words, 10, (filters, clock) -> {});
    }

    /**
     * Sets how many passages to return.
     *
     * @param most the number, or 0 for all
     * @return the changed lookup
     */
    public Lookup limit(int most) {
        return new Lookup(words, most, selection);
    }

    /**
     * Selects the sessions that worked in a folder.
     *
     * @param part part of the folder's path, or {@code .} for the current repository
     * @return the narrower lookup
     */
    public Lookup project(String part) {
        return with((filters, clock) -> filters.project(part));
    }

    /**
     * Selects one agent's sessions.
     *
     * @param name such as {@code claude} or {@code codex}
     * @return the narrower lookup
     */
    public Lookup agent(String name) {
        return with((filters, clock) -> filters.agent(name));
    }

    /**
     * Selects one session.
     *
     * @param name a key, an id, a unique prefix of either, or a title
     * @return the narrower lookup
     */
    public Lookup session(String name) {
        return with((filters, clock) -> filters.session(name));
    }

    /**
     * Selects entries by who wrote them.
     *
     * @param name a {@link Passage#role}
     * @return the narrower lookup
     */
    public Lookup role(String name) {
        return with((filters, clock) -> filters.role(Labelled.parse(Role.values(), "role", name)));
    }

    /**
     * Selects entries from a time on.
     *
     * @param time a date, an ISO time, {@code today}, {@code yesterday}, or an age such as {@code 7d}
     * @return the narrower lookup
     */
    public Lookup since(String time) {
        return with(
                (filters, clock) -> filters.since(TimeSpan.parse(time, clock).start()));
    }

    /**
     * Selects entries up to a time.
     *
     * @param time as for {@link #since}; a date includes its whole day
     * @return the narrower lookup
     */
    public Lookup until(String time) {
        return with(
                (filters, clock) -> filters.until(TimeSpan.parse(time, clock).end()));
    }

    private Lookup with(BiConsumer<Filters.Builder, Clock> filter) {
        return new Lookup(words, limit, selection.andThen(filter));
    }

    SearchRequest toRequest(Clock clock) {
        Filters.Builder filters = Filters.builder();
        selection.accept(filters, clock);
        return SearchRequest.of(words).with(filters.build()).page(limit, null);
    }
}
