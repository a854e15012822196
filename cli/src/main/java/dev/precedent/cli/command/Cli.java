package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.flags.FlagParser;
import dev.precedent.cli.flags.Flags;
import dev.precedent.cli.render.JsonObject;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Spelling;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Picks the command, parses its flags, runs it and reports what went wrong. */
public final class Cli {

    private Cli() {}

    /** Whether a watcher may run these arguments for another process. */
    static boolean isQuery(List<String> arguments) {
        List<String> flags = beforeText(arguments);
        int at = commandAt(flags);
        return at >= 0 && Command.named(flags.get(at)).orElseThrow().isQuery();
    }

    private static List<String> beforeText(List<String> arguments) {
        return arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    }

    /** The index of the command's name, which may also be a flag's value; -1 if there is none. */
    private static int commandAt(List<String> flags) {
        for (int i = 0; i < flags.size(); i++) {
            Command command = Command.named(flags.get(i)).orElse(null);
            if (command != null && (i == 0 || !command.ready().flags().takesValue(flags.get(i - 1)))) {
                return i;
            }
        }
        return -1;
    }

    public static int run(List<String> arguments, Invocation invocation) {
        Printer printer =
                new Printer(invocation.streams().out(), invocation.streams().err());
        List<String> flags = beforeText(arguments);
        try {
            int status = dispatch(arguments, flags, invocation, printer);
            printer.flush();
            return status;
        } catch (Host.DeclinedException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            if (e instanceof Printer.ClosedException || e.getCause() instanceof Printer.ClosedException) {
                return Exit.OK;
            }
            report(e, flags.contains("--json"), invocation, printer);
            return Exit.ERROR;
        }
    }

    private static int dispatch(List<String> arguments, List<String> flags, Invocation invocation, Printer printer) {
        int at = commandAt(flags);
        boolean help = flags.contains("--help") || flags.contains("-h");
        if (at >= 0) {
            Command command = Command.named(flags.get(at)).orElseThrow();
            Command.Ready ready = command.ready();
            // "precedent help search" asks for the same as "precedent search --help".
            if (help || (at > 0 && flags.get(at - 1).equals("help"))) {
                printer.text(ready.action().help().text(command.label(), ready.flags()));
                return Exit.OK;
            }
            List<String> rest = new ArrayList<>(arguments);
            rest.remove(at);
            FlagParser.parse(command.label(), ready.flags(), FilterOptions.withLineageResolved(rest));
            return ready.action().run(new Context(invocation, ready.common(), printer));
        }
        if (flags.contains("--version") || flags.contains("-V")) {
            printer.line("precedent " + version());
        } else if (arguments.isEmpty() || help || flags.equals(List.of("help"))) {
            printer.text(Overview.text());
        } else {
            throw noCommand(flags);
        }
        return Exit.OK;
    }

    public static String version() {
        return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    private static PrecedentException noCommand(List<String> arguments) {
        Flags common = Command.SEARCH.ready().flags();
        List<String> names = Arrays.stream(Command.values()).map(Command::label).toList();
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (common.takesValue(argument)) {
                i++;
            } else if (!argument.startsWith("-")) {
                return PrecedentException.usage(
                        "'%s' is not a command; the nearest is %s. To look for words, use: precedent search WORDS"
                                .formatted(
                                        argument,
                                        Spelling.nearest(argument, names, 1).getFirst()));
            }
        }
        return PrecedentException.usage("Name a command, such as search. precedent --help lists them.");
    }

    private static void report(Throwable failure, boolean json, Invocation invocation, Printer printer) {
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
        String message = new Redactor(RedactionMode.NONE).pass(String.valueOf(error.getMessage()));
        printer.notice("precedent: " + message);
        if (invocation.environment().containsKey("PRECEDENT_DEBUG")) {
            failure.printStackTrace(new PrintStream(invocation.streams().err(), true, UTF_8));
        }
        if (json) {
            printer.jsonUnlessClosed(JsonObject.root()
                    .put("error", new JsonObject().put("kind", error.kind()).put("message", message)));
        }
    }
}
