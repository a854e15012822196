package dev.precedent.cli.operation;

import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Parameter;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An operation with the values that a front end has collected for it.
 *
 * @param options the values for {@link CommonOptions}
 */
public record Call(Operation<?> operation, Arguments arguments, Arguments options) {
    public Call(Operation<?> operation) {
        this(operation, Arguments.of(), Arguments.of());
    }

    /** The operation's own parameters, and then the common ones. */
    public static List<Parameter> parameters(Operation<?> operation) {
        return Stream.concat(operation.parameters().stream(), Parameter.of(CommonOptions.class).stream())
                .toList();
    }

    public Call with(Parameter parameter, String value) {
        return parameter.owner() == CommonOptions.class
                ? new Call(operation, arguments, options.with(parameter, value))
                : new Call(operation, arguments.with(parameter, value), options);
    }

    /** Returns the exit status. */
    public int run(Invocation invocation, Printer printer) {
        if (!invocation.host().accepts(operation)) {
            throw new Host.DeclinedException();
        }
        Caller anyone = new Caller(Map.of(), true, invocation.workingFolder(), invocation.clock());
        Context context = new Context(invocation, options.bind(CommonOptions.class, anyone), printer);
        int status = operation.run(arguments, context);
        printer.flush();
        if (operation.placement() == Operation.Placement.SERVER) {
            invocation.host().afterQuery(context);
        }
        return status;
    }

    /** Turns any failure of a call into one whose message is safe to print. */
    public static PrecedentException explain(Throwable failure) {
        PrecedentException error = switch (failure) {
            case PrecedentException known -> known;
            case OutOfMemoryError memory ->
                new PrecedentException(
                        PrecedentException.Kind.LIMIT,
                        "Precedent ran out of memory. Nothing was lost. Give it more with PRECEDENT_JAVA_OPTS=-Xmx4g.");
            case InvalidPathException path ->
                PrecedentException.usage("'%s' is not a path: %s.".formatted(path.getInput(), path.getReason()));
            default ->
                new PrecedentException(
                        PrecedentException.Kind.INTERNAL,
                        "Precedent failed unexpectedly (%s). PRECEDENT_DEBUG=1 shows where."
                                .formatted(failure.getClass().getName()));
        };
        return error.map(new Redactor(RedactionMode.NONE)::redact);
    }
}
