package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.process.Launcher;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.store.Store;
import java.io.ByteArrayOutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a command line to the store's server, for a launcher that cannot do so itself. */
public final class CommandClient {
    private CommandClient() {}

    /**
     * Prints the server's answer and returns its status. Empty, having printed nothing, if there is no answer.
     *
     * @param input the command's standard input
     */
    public static OptionalInt run(List<String> arguments, byte[] input, Invocation invocation) {
        String build = invocation.host().launcher().map(Launcher::build).orElse("");
        byte[] response;
        try {
            response = ServerConnection.ask(
                    store(arguments, invocation),
                    build::equals,
                    "/command",
                    request(arguments, input, invocation),
                    Deadline.never());
        } catch (PrecedentException | InvalidPathException reportedByTheCommand) {
            return OptionalInt.empty();
        }
        Matcher head = Pattern.compile("(\\d+) (\\d+) (\\d+)\n").matcher(new String(response, ISO_8859_1));
        if (!head.lookingAt()) {
            return OptionalInt.empty();
        }
        int errors = Integer.parseInt(head.group(2));
        int results = Integer.parseInt(head.group(3));
        if (response.length != head.end() + errors + results) {
            return OptionalInt.empty();
        }
        Printer printer =
                new Printer(invocation.streams().out(), invocation.streams().err());
        printer.prompt(new String(response, head.end(), errors, UTF_8));
        try {
            printer.bytes(response, head.end() + errors, results);
            printer.flush();
        } catch (Printer.ClosedException readerHasGone) {
            return OptionalInt.of(Exit.OK);
        } catch (PrecedentException e) {
            printer.notice("precedent: " + e.getMessage());
            return OptionalInt.of(Exit.ERROR);
        }
        return OptionalInt.of(Integer.parseInt(head.group(1)));
    }

    /** A wrong guess costs only time, since a server declines what is meant for another. */
    private static Store store(List<String> arguments, Invocation invocation) {
        Settings.Builder settings = Settings.builder(invocation.environment(), invocation.workingFolder());
        value("--home", arguments).ifPresent(settings::home);
        value("--store", arguments).ifPresent(settings::store);
        return new Store(settings.build().store());
    }

    private static Optional<Path> value(String flag, List<String> arguments) {
        int at = arguments.indexOf(flag);
        return (at >= 0
                        ? arguments.stream().skip(at + 1L)
                        : arguments.stream()
                                .filter(word -> word.startsWith(flag + "="))
                                .map(word -> word.substring(flag.length() + 1)))
                .findFirst()
                .map(Path::of);
    }

    private static byte[] request(List<String> arguments, byte[] input, Invocation invocation) {
        List<String> variables = Address.variablesToSend(invocation.environment()).entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .toList();
        List<String> fields = new ArrayList<>(List.of(
                invocation.workingFolder().toString(), invocation.terminals().out() ? "1" : ""));
        for (List<String> counted : List.of(variables, arguments)) {
            fields.add(Integer.toString(counted.size()));
            fields.addAll(counted);
        }
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        fields.forEach(field -> request.writeBytes((field + "\0").getBytes(UTF_8)));
        request.writeBytes(input);
        return request.toByteArray();
    }
}
