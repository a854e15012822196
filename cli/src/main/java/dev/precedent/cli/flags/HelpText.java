package dev.precedent.cli.flags;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.precedent.cli.operation.CommonOptions;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Parameter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The text of {@code --help}. */
final class HelpText {
    private static final int WIDTH = 120;

    private HelpText() {}

    /** A command's own flags in full, and the shared ones by name. */
    static String of(Operation<?> operation) {
        Map<Boolean, List<Parameter>> isFilter = operation.parameters().stream()
                .collect(partitioningBy(parameter -> parameter.owner() == Filters.class));
        String positional = operation
                .positional()
                .map(parameter -> {
                    String label = parameter.declared().label() + (parameter.repeated() ? "..." : "");
                    return parameter.declared().required() ? " " + label : " [" + label + "]";
                })
                .orElse("");
        return "Usage: precedent %s [FLAGS]%s\n%s\n\n%s%s%s  precedent --help explains these.\n\n%s"
                .formatted(
                        operation.name(),
                        positional,
                        operation.help().description().strip(),
                        table(isFilter.getOrDefault(false, List.of())),
                        names("Filters", isFilter.getOrDefault(true, List.of())),
                        names("Common flags", Parameter.of(CommonOptions.class)),
                        operation.help().footer());
    }

    static String overview(List<Operation<?>> operations) {
        return """
                Search what coding agents and their users said and did, with citations.

                Usage: precedent COMMAND [FLAGS]
                  precedent search retry backoff --project .    a few keywords, or a question
                  precedent read a1b2c3d4e5:212                 the conversation around a hit
                %s
                Filters, for commands that select history. Repeat one to allow several values:
                %sCommon flags:
                %sQueries read what is new before they answer, so there is no need to sync first.
                Exit status: 0 success, 1 nothing found, 2 error, 3 incomplete.
                precedent COMMAND --help shows a command's own flags.
                """.formatted(
                commands(operations), table(Parameter.of(Filters.class)), table(Parameter.of(CommonOptions.class)));
    }

    private static String commands(List<Operation<?>> operations) {
        StringBuilder text = new StringBuilder();
        String group = "";
        for (Operation<?> operation : operations) {
            if (!operation.group().equals(group)) {
                group = operation.group();
                text.append("\n").append(group).append(":\n");
            }
            text.append("  %-11s %s\n".formatted(operation.name(), operation.summary()));
        }
        return text.toString();
    }

    private static String table(List<Parameter> parameters) {
        CommandLine.Help help = help(CommandSpecs.of("", parameters));
        String rows = help.parameterList() + help.optionList();
        return rows.isEmpty() ? "" : rows + "\n";
    }

    private static String names(String heading, List<Parameter> parameters) {
        String flags = parameters.stream()
                .map(parameter -> CommandSpecs.flags(parameter).getFirst())
                .collect(joining(" "));
        return flags.isEmpty()
                ? ""
                : heading + ":\n" + flags.replaceAll("(.{1,%d})(?: |$)".formatted(WIDTH - 2), "  $1\n");
    }

    private static CommandLine.Help help(CommandSpec spec) {
        spec.parser().separator(" ");
        spec.usageMessage().width(WIDTH).sortOptions(false).longOptionsMaxWidth(28);
        return new CommandLine.Help(spec, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    }
}
