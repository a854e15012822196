package dev.precedent.cli.command;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** The text of {@code precedent --help}. */
final class Overview {
    private Overview() {}

    static String text() {
        String list = Arrays.stream(Command.values())
                .map(command -> "  %-10s %s\n"
                        .formatted(
                                command.label(), command.ready().action().help().summary()))
                .collect(joining());
        return """
                Search what coding agents and their users said and did, with citations.

                Usage: precedent COMMAND [FLAGS]

                  precedent search retry backoff --project .    a few keywords, or a question
                  precedent read a1b2c3d4e5:212                 the conversation around a hit

                Commands:
                %s
                Queries read what is new before they answer, so there is no need to sync first.
                Exit status: 0 success, 1 nothing found, 2 error, 3 incomplete.
                precedent COMMAND --help shows a command's flags.
                """.formatted(list);
    }
}
