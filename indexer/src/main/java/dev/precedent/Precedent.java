package dev.precedent;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.ReadResult;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Caller;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Searches the history of the coding agents on one machine.
 *
 * <p>Thread-safe, and holds no open file. A query first syncs new transcript data if it can, but needs no write access
 * and never waits for a writer. Secrets are masked in all returned text. Every failure is a {@link HistoryException}.
 */
public final class Precedent {
    private final Engine engine;
    private final Caller caller =
            new Caller(Map.of(), false, Path.of("").toAbsolutePath(), Clock.system(ZoneId.systemDefault()));

    private Precedent(UnaryOperator<Settings.Builder> places) {
        engine = translating(() -> Engine.open(
                places.apply(Settings.builder(System.getenv(), Path.of(""))).build()));
    }

    /**
     * Opens the current user's history, at the command line's default locations.
     *
     * @return the history; nothing is read until it is used
     */
    public static Precedent open() {
        return new Precedent(settings -> settings);
    }

    /**
     * Opens the history under another home folder.
     *
     * @param home the only folder that is searched for the agents' folders
     * @param store the folder of the archive and the index, which is created if it is missing
     * @return the history; nothing is read until it is used
     */
    public static Precedent open(Path home, Path store) {
        return new Precedent(settings -> settings.home(home).store(store));
    }

    /**
     * Archives and indexes all new data, with no time limit. The sync before a query takes only seconds.
     *
     * @return the store's coverage afterwards
     */
    public Completeness sync() {
        return new Completeness(translating(engine::sync).coverage());
    }

    /**
     * Finds the ten passages that match best.
     *
     * @param words a few keywords or a question, in the syntax of {@code precedent search}
     * @return the passages, best first
     */
    public Passages search(String words) {
        return search(Lookup.of(words));
    }

    /**
     * Finds the passages that match best.
     *
     * @param lookup the words, the filters and the limit
     * @return the passages, best first
     */
    public Passages search(Lookup lookup) {
        Answer<SearchResult> answer =
                translating(() -> engine.run(lookup.arguments().bind(SearchRequest.class, caller)));
        SearchResult result = answer.value();
        return new Passages(
                result.hits().stream().map(Hit::excerpt).toList(),
                answer.coverage(),
                result.match() == SearchResult.Match.PARTIAL,
                result.timedOut());
    }

    /**
     * Reads about 6,000 characters of the conversation around a passage.
     *
     * @param ref a {@link Passage#ref}, or anything else that {@code precedent read} takes
     * @return the entries in the order in which they were written
     */
    public Passages read(String ref) {
        Answer<ReadResult> answer =
                translating(() -> engine.run(Arguments.of(ref).bind(ReadRequest.class, caller)));
        return new Passages(answer.value().windows().getFirst().entries(), answer.coverage(), false, false);
    }

    private static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (PrecedentException e) {
            throw new HistoryException(e);
        }
    }
}
