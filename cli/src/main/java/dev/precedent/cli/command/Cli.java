package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.redact.Gate;
import dev.precedent.core.redact.Redaction;
import dev.precedent.core.text.Spelling;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** Picks the command, parses its flags, runs it and reports what went wrong. */
public final class Cli {
    private static final List<String> NAMES = List.of(
            "search",
            "read",
            "trail",
            "grep",
            "sessions",
            "records",
            "wait",
            "status",
            "sync",
            "watch",
            "doctor",
            "rebuild",
            "backup",
            "restore",
            "forget");

    /** The commands that only answer a question, with no input and in a bounded time. */
    private static final Set<String> QUERIES = Set.of("search", "read", "trail", "grep", "sessions", "status");

    private Cli() {}

    /** Whether a watcher may run these arguments for another process. */
    public static boolean isQuery(List<String> arguments) {
        List<String> flags = beforeText(arguments);
        int at = commandAt(flags);
        return at >= 0 && QUERIES.contains(flags.get(at));
    }

    private static List<String> beforeText(List<String> arguments) {
        return arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    }

    /** The index of the command's name, which may also be a flag's value; -1 if there is none. */
    private static int commandAt(List<String> flags) {
        for (int i = 0; i < flags.size(); i++) {
            if (NAMES.contains(flags.get(i))) {
                CommandLine.Model.OptionSpec before = i == 0
                        ? null
                        : parser(flags.get(i)).getCommandSpec().optionsMap().get(flags.get(i - 1));
                if (before == null || before.arity().min() == 0) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** Only the command that runs is made, since reading a command's annotations is much of the start-up time. */
    private static Action command(String name) {
        return switch (name) {
            case "search" -> new SearchCommand();
            case "read" -> new ReadCommand();
            case "trail" -> new TrailCommand();
            case "grep" -> new GrepCommand();
            case "sessions" -> new SessionsCommand();
            case "records" -> new RecordsCommand();
            case "wait" -> new WaitCommand();
            case "status" -> new StatusCommand();
            case "sync" -> new SyncCommand();
            case "watch" -> new WatchCommand();
            case "doctor" -> new DoctorCommand();
            case "rebuild" -> new RebuildCommand();
            case "backup" -> new BackupCommand();
            case "restore" -> new RestoreCommand();
            case "forget" -> new ForgetCommand();
            default -> throw new IllegalArgumentException(name);
        };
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
        if (at >= 0) {
            List<String> rest = new ArrayList<>(arguments);
            rest.remove(at);
            // "precedent help search" asks for the same as "precedent search --help".
            return run(
                    parser(flags.get(at)),
                    at > 0 && flags.get(at - 1).equals("help") ? List.of("--help") : rest,
                    invocation,
                    printer);
        }
        if (flags.contains("--version") || flags.contains("-V")) {
            printer.line("precedent "
                    + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        } else if (arguments.isEmpty()
                || flags.contains("--help")
                || flags.contains("-h")
                || flags.equals(List.of("help"))) {
            printer.text(Overview.of(
                    NAMES.stream().map(name -> parser(name).getCommandSpec()).toList()));
        } else {
            throw noCommand(flags);
        }
        return Exit.OK;
    }

    private static CommandLine parser(String name) {
        return new CommandLine(command(name))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(26);
    }

    private static int run(CommandLine parser, List<String> arguments, Invocation invocation, Printer printer) {
        try {
            if (parser.parseArgs(FilterOptions.withLineageResolved(arguments).toArray(String[]::new))
                    .isUsageHelpRequested()) {
                parser.getCommandSpec()
                        .name("precedent " + parser.getCommandName())
                        .usageMessage()
                        .sortOptions(false)
                        .abbreviateSynopsis(true);
                printer.text(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return Exit.OK;
            }
        } catch (CommandLine.ParameterException e) {
            throw misuse(e, parser.getCommandName());
        }
        Action action = parser.getCommand();
        return action.run(new Context(invocation, action.common(), printer));
    }

    private static PrecedentException misuse(CommandLine.ParameterException e, String command) {
        String remedy = "See precedent %s --help.".formatted(command);
        if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String first = unmatched.getUnmatched().getFirst();
            if (!first.startsWith("-")) {
                return PrecedentException.usage("%s does not take '%s'. %s".formatted(command, first, remedy));
            }
            String near = Spelling.nearest(
                            first,
                            e.getCommandLine().getCommandSpec().optionsMap().keySet(),
                            1)
                    .getFirst();
            return PrecedentException.usage(
                    "Unknown flag '%s'; the nearest is %s. Text that starts with - goes after --, as in: precedent search -- %s"
                            .formatted(first, near, first));
        }
        return PrecedentException.usage(e.getMessage() + ". " + remedy);
    }

    private static PrecedentException noCommand(List<String> flags) {
        CommandLine.Model.CommandSpec common = parser("search").getCommandSpec();
        for (int i = 0; i < flags.size(); i++) {
            CommandLine.Model.OptionSpec option = common.optionsMap().get(flags.get(i));
            if (option != null) {
                i += option.arity().min();
            } else if (!flags.get(i).startsWith("-")) {
                return PrecedentException.usage(
                        "'%s' is not a command; the nearest is %s. To look for words, use: precedent search WORDS"
                                .formatted(
                                        flags.get(i),
                                        Spelling.nearest(flags.get(i), NAMES, 1).getFirst()));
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
        String message = new Gate(Redaction.NONE).pass(String.valueOf(error.getMessage()));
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
