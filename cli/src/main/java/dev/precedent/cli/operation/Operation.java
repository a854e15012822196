package dev.precedent.cli.operation;

import static java.util.Objects.requireNonNull;

import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.Parameter;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.Result;
import java.util.List;
import java.util.Optional;

/**
 * One thing that Precedent does. Its flags, help, completion, MCP schema and HTTP route all come from the request record.
 *
 * @param <Q> the request record, which has a {@link Help}
 * @param group its heading in the list of commands
 */
public record Operation<Q>(String name, Class<Q> request, Placement placement, Handler<Q> handler, String group) {
    public Operation(String name, Class<Q> request, Placement placement, Handler<Q> handler) {
        this(name, request, placement, handler, "");
    }

    /** Which process runs an operation. */
    public enum Placement {
        /** The caller's own: it writes, reads input, or has no time limit. */
        LOCAL,

        /** The server, if one is running. */
        SERVER_IF_RUNNING,

        /** The same, and running it locally starts a server for the next call. */
        SERVER
    }

    public interface Handler<Q> {
        /** Does the work, prints the result and returns the exit status. */
        int run(Q request, Context context);
    }

    /** The request record of an operation that is not a plain query. It is its own handler. */
    public interface Command {
        int run(Context context);
    }

    /** Lays out a query's answer as text. */
    public interface View<Q, R> {
        String text(Q request, Answer<R> answer, Style style);
    }

    public static <R extends Result, Q extends QueryRequest<R>> Operation<Q> query(
            String name, Class<Q> type, View<Q, R> view) {
        return new Operation<>(name, type, Placement.SERVER, (request, context) -> {
            Answer<R> answer = context.engine().run(request);
            return context.respond(answer, style -> view.text(request, answer, style.withTeam(request.includesTeam())));
        });
    }

    public static <Q extends Command> Operation<Q> command(String name, Class<Q> type) {
        return new Operation<>(name, type, Placement.LOCAL, Command::run);
    }

    public Operation<Q> in(String heading) {
        return new Operation<>(name, request, placement, handler, heading);
    }

    public Help help() {
        return requireNonNull(request.getAnnotation(Help.class));
    }

    public String summary() {
        return help().description().lines().findFirst().orElse("");
    }

    public List<Parameter> parameters() {
        return Parameter.of(request);
    }

    public Optional<Parameter> positional() {
        return parameters().stream().filter(Parameter::isPositional).findFirst();
    }

    public int run(Arguments arguments, Context context) {
        return handler.run(arguments.bind(request, context.caller()), context);
    }
}
