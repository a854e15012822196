package dev.precedent.cli.ui;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Call;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.cli.server.Server;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Arguments;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs the page's queries in this process. They share the server's index, unless another process is the server. Thread-safe. */
final class PageQueries implements Closeable {
    private record PageHost(SharedCache cache, Deadline cancelled) implements Host {
        @Override
        public Engine open(Settings settings) {
            return Engine.open(settings, cache);
        }
    }

    private final List<PageRoute> routes;
    private final Context context;
    private final Server server;
    private final SharedCache ownCache;

    /** The newest query of each series. */
    private final Map<String, Object> newest = new ConcurrentHashMap<>();

    PageQueries(List<Operation<?>> commands, Context context, Server server) {
        routes = PageRoutes.of(commands);
        this.context = context;
        this.server = server;
        ownCache = new SharedCache(new Store(context.settings().store()));
    }

    /** A query cancels any earlier one of its series, such as the search for the letters typed before. */
    Response answer(String name, @Nullable String query, String series) {
        Object ticket = new Object();
        newest.put(series, ticket);
        try {
            PageRoute route = routes.stream()
                    .filter(one -> one.operation().name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> PrecedentException.notFound("The page has no such query."));
            return run(route, route.arguments(query), () -> !ticket.equals(newest.get(series)));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            PrecedentException error = Call.explain(e);
            int status = switch (error.kind()) {
                case USAGE, AMBIGUOUS, LIMIT -> HTTP_BAD_REQUEST;
                case NOT_FOUND -> HTTP_NOT_FOUND;
                default -> HTTP_INTERNAL_ERROR;
            };
            return Response.of(status, "json", JsonOutput.error(error, parameter -> parameter));
        } finally {
            newest.remove(series, ticket);
        }
    }

    private Response run(PageRoute route, Arguments arguments, Deadline cancelled) {
        Invocation own = context.invocation();
        Host host = new PageHost(server.cacheForQuery().orElse(ownCache), cancelled);
        boolean json = !route.operation().name().equals(PageRoutes.EXPORT);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Printer printer = new Printer(out, OutputStream.nullOutputStream());
        // While the server catches up, a query that did so too would take seconds.
        route.operation()
                .run(
                        arguments,
                        new Context(
                                own.redirected(Invocation.Streams.NONE, host),
                                context.options().answering(json, server.isCatchingUp()),
                                printer));
        printer.flush();
        return Response.of(HTTP_OK, json ? "json" : "txt", out.toString(UTF_8));
    }

    @Override
    public void close() {
        ownCache.close();
    }
}
