package dev.precedent.cli.flags;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.operation.Call;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Host;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.PrecedentException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the operation, parses its flags, runs it and reports what went wrong. */
public record Cli(List<Operation<?>> operations) {
    public static String version() {
        return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** Returns the exit status. */
    public int run(List<String> arguments, Invocation invocation) {
        Printer printer =
                new Printer(invocation.streams().out(), invocation.streams().err());
        List<String> flags = FlagParser.beforeText(arguments);
        try {
            return dispatch(arguments, flags, invocation, printer);
        } catch (Host.DeclinedException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            if (e instanceof Printer.ClosedException || e.getCause() instanceof Printer.ClosedException) {
                return Exit.OK;
            }
            PrecedentException error = Call.explain(e);
            printer.notice("precedent: " + error.getMessage());
            if (invocation.environment().containsKey("PRECEDENT_DEBUG")) {
                e.printStackTrace(new PrintStream(invocation.streams().err(), true, UTF_8));
            }
            if (flags.contains("--json")) {
                printer.textUnlessClosed(JsonOutput.error(error, PrecedentException::flag));
            }
            return Exit.ERROR;
        }
    }

    private int dispatch(List<String> arguments, List<String> flags, Invocation invocation, Printer printer) {
        boolean help = flags.contains("--help") || flags.contains("-h");
        for (int at = 0; at < flags.size(); at++) {
            Operation<?> operation = named(flags.get(at));
            // Flags may come first, and a flag's value may be the name of a command.
            if (operation == null || (at > 0 && FlagParser.takesValue(operation, flags.get(at - 1)))) {
                continue;
            }
            if (help || (at > 0 && flags.get(at - 1).equals("help"))) {
                return print(HelpText.of(operation), printer);
            }
            List<String> rest = new ArrayList<>(arguments);
            rest.remove(at);
            return FlagParser.parse(operation, rest).run(invocation, printer);
        }
        if (flags.contains("--version") || flags.contains("-V")) {
            return print("precedent " + version() + "\n", printer);
        }
        if (help || flags.equals(List.of("help"))) {
            return print(HelpText.overview(operations), printer);
        }
        if (hasOnlyLocationFlags(arguments)) {
            return FlagParser.parse(Welcome.OPERATION, arguments).run(invocation, printer);
        }
        throw noCommand(flags);
    }

    /** Whether there is nothing but --home, --store and --config with their values. True for no arguments. */
    private static boolean hasOnlyLocationFlags(List<String> arguments) {
        return String.join("\0", arguments).matches("(--(home|store|config)[=\0][^-\0][^\0]*(\0|$))*");
    }

    private @Nullable Operation<?> named(String name) {
        return operations.stream()
                .filter(operation -> operation.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private static int print(String text, Printer printer) {
        printer.text(text);
        printer.flush();
        return Exit.OK;
    }

    private PrecedentException noCommand(List<String> flags) {
        for (int i = 0; i < flags.size(); i++) {
            String word = flags.get(i);
            if (FlagParser.takesValue(operations.getFirst(), word)) {
                i++;
            } else if (!word.startsWith("-") && !word.equals("help")) {
                return PrecedentException.usage(
                        "'%s' is not a command.%s precedent --help lists them. To look for words, use: precedent search WORDS"
                                .formatted(word, Suggestions.of(word, CommandSpecs.root(operations))));
            }
        }
        return PrecedentException.usage("Name a command, such as search. precedent --help lists them.");
    }
}
