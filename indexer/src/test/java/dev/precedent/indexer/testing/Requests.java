package dev.precedent.indexer.testing;

import dev.precedent.core.feature.grep.GrepRequest;
import dev.precedent.core.feature.grep.GrepResult;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.ReadResult;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.TrailRequest;
import dev.precedent.core.feature.search.TrailResult;
import dev.precedent.core.feature.sessions.SessionsRequest;
import dev.precedent.core.feature.sessions.SessionsResult;
import dev.precedent.core.feature.usage.UsageReport;
import dev.precedent.core.feature.usage.UsageRequest;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;

/** Builds requests as the front ends do, from named arguments. */
public final class Requests {
    private static final Caller CALLER = new Caller(Map.of(), false, Path.of("/"), Clock.systemUTC());

    /** A query that can be given further arguments, and run. */
    public record Draft<R>(Class<? extends QueryRequest<R>> type, Arguments arguments, Caller caller)
            implements QueryRequest<R> {
        public Draft<R> with(String name, Object value) {
            return new Draft<>(type, arguments.with(name, value), caller);
        }

        public Draft<R> on(String... switches) {
            return Stream.of(switches).reduce(this, (draft, name) -> draft.with(name, true), (one, other) -> other);
        }

        public Draft<R> with(Arguments filters) {
            Draft<R> draft = this;
            for (String name : filters.named().keySet()) {
                for (String value : filters.named().get(name)) {
                    draft = draft.with(name, value);
                }
            }
            return draft;
        }

        public Draft<R> page(int limit, String cursor) {
            return cursor == null ? with("limit", limit) : with("limit", limit).with("cursor", cursor);
        }

        public Draft<R> askedBy(Map<String, String> sessions) {
            return new Draft<>(
                    type, arguments, new Caller(sessions, caller.wantsText(), caller.workingFolder(), caller.clock()));
        }

        public Draft<R> asText() {
            return new Draft<>(
                    type, arguments, new Caller(caller.sessions(), true, caller.workingFolder(), caller.clock()));
        }

        @Override
        public Filters filters() {
            return arguments.bind(type, caller).selection();
        }

        @Override
        public R run(QueryContext context) throws IOException {
            return arguments.bind(type, caller).run(context);
        }
    }

    private Requests() {}

    public static Draft<SearchResult> search(String words) {
        return new Draft<>(SearchRequest.class, Arguments.of(words), CALLER);
    }

    public static Draft<TrailResult> trail(String words) {
        return new Draft<>(TrailRequest.class, Arguments.of(words), CALLER);
    }

    public static Draft<GrepResult> grep(String pattern, String... switches) {
        return new Draft<>(GrepRequest.class, Arguments.of(pattern), CALLER).on(switches);
    }

    public static Draft<ReadResult> read(String... targets) {
        return new Draft<>(ReadRequest.class, Arguments.of(targets), CALLER);
    }

    public static Draft<SessionsResult> sessions(String... name) {
        return new Draft<>(SessionsRequest.class, Arguments.of(name), CALLER);
    }

    public static Draft<UsageReport> usage(String by) {
        return new Draft<>(UsageRequest.class, Arguments.of(), CALLER).with("by", by);
    }

    public static Arguments where(String filter, Object value) {
        return Arguments.of().with(filter, value);
    }

    public static <Q> Q bind(Class<Q> type, Arguments arguments) {
        return arguments.bind(type, CALLER);
    }
}
