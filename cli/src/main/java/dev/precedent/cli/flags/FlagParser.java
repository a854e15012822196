package dev.precedent.cli.flags;

import dev.precedent.cli.operation.Call;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses one command's arguments into a {@link Call}. */
final class FlagParser {
    private FlagParser() {}

    /** The arguments before {@code --}. */
    static List<String> beforeText(List<String> arguments) {
        return arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    }

    static boolean takesValue(Operation<?> operation, String flag) {
        return Call.parameters(operation).stream()
                .anyMatch(parameter ->
                        !parameter.isSwitch() && CommandSpecs.flags(parameter).contains(flag));
    }

    static Call parse(Operation<?> operation, List<String> arguments) {
        CommandSpec spec = CommandSpecs.of(operation.name(), Call.parameters(operation));
        // Unknown flags are found below, since picocli would also refuse text such as -1d.
        spec.parser()
                .expandAtFiles(false)
                .allowOptionsAsOptionParameters(true)
                .overwrittenOptionsAllowed(true)
                .unmatchedOptionsArePositionalParams(true)
                .unmatchedArgumentsAllowed(true);
        List<String> resolved = withLineageResolved(arguments);
        requireValues(operation, spec, beforeText(resolved));
        ParseResult parsed;
        try {
            parsed = new CommandLine(spec).parseArgs(resolved.toArray(String[]::new));
        } catch (ParameterException e) {
            throw misuse(
                    operation,
                    e instanceof MissingParameterException missing
                                    && missing.getMissing().getFirst() instanceof OptionSpec option
                            ? needsValue(option)
                            : e.getMessage() + ".");
        }
        List<String> words = new ArrayList<>(parsed.matchedPositionalValue(0, List.<String>of()));
        // For an unknown letter in a cluster, picocli adds a remark in brackets.
        words.addAll(
                0,
                parsed.unmatched().stream()
                        .map(word -> word.replaceFirst(" \\(while processing .*", ""))
                        .toList());
        int afterDashes = Math.max(0, arguments.size() - beforeText(arguments).size() - 1);
        refuseUnknownFlags(operation, spec, words.subList(0, Math.max(0, words.size() - afterDashes)));
        Call call = new Call(operation, positional(operation, words), Arguments.of());
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            Parameter parameter = (Parameter) option.userObject();
            if (parameter.isSwitch() && hasValue(option, beforeText(resolved))) {
                throw misuse(operation, option.longestName() + " takes no value.");
            }
            for (String value : parameter.isSwitch() ? List.of("true") : option.<List<String>>getValue()) {
                call = call.with(parameter, value);
            }
        }
        return call;
    }

    /** A lone dash is text, and so is a dash before a digit, as in {@code -1d}. */
    private static void refuseUnknownFlags(Operation<?> operation, CommandSpec spec, List<String> words) {
        for (String word : words) {
            if (word.length() > 1 && word.startsWith("-") && !Character.isDigit(word.charAt(1))) {
                throw misuse(
                        operation,
                        "Unknown flag '%s'.%s Text that starts with - goes after --, with all flags before that."
                                .formatted(word, Suggestions.of(word.split("=", -1)[0], spec)));
            }
        }
    }

    /** A value may start with a dash, but a flag that directly follows another is not its value. */
    private static void requireValues(Operation<?> operation, CommandSpec spec, List<String> flags) {
        for (int i = 0; i < flags.size(); i++) {
            OptionSpec option = spec.optionsMap().get(flags.get(i));
            if (option != null
                    && option.arity().min() > 0
                    && ++i < flags.size()
                    && spec.optionsMap().containsKey(flags.get(i))) {
                throw misuse(operation, needsValue(option));
            }
        }
    }

    /** picocli accepts {@code --yes=false}, also at the end of a cluster of letters. */
    private static boolean hasValue(OptionSpec option, List<String> flags) {
        return Stream.of(option.names())
                .map(name -> (name.startsWith("--") ? name : "-\\w*" + name.substring(1)) + "=.*")
                .anyMatch(given -> flags.stream().anyMatch(flag -> flag.contains("=") && flag.matches(given)));
    }

    private static String needsValue(OptionSpec option) {
        return "%1$s needs a value: %1$s %2$s.".formatted(option.longestName(), option.paramLabel());
    }

    private static Arguments positional(Operation<?> operation, List<String> words) {
        Parameter parameter = operation.positional().orElse(null);
        int most = parameter == null ? 0 : parameter.repeated() ? Integer.MAX_VALUE : 1;
        if (words.size() > most) {
            throw misuse(operation, "%s does not take '%s'.".formatted(operation.name(), words.get(most)));
        }
        if (parameter != null && parameter.declared().required() && words.isEmpty()) {
            throw misuse(
                    operation,
                    "%s needs %s: %s"
                            .formatted(
                                    operation.name(),
                                    parameter.declared().label(),
                                    parameter.declared().help()));
        }
        return new Arguments(words, Map.of());
    }

    /** Beside {@code --session X}, a {@code --lineage} with no value means {@code --lineage X}. */
    private static List<String> withLineageResolved(List<String> arguments) {
        List<String> flags = new ArrayList<>(beforeText(arguments));
        int end = flags.size();
        int at = flags.indexOf("--lineage");
        if (at < 0
                || (at + 1 < end && !flags.get(at + 1).startsWith("-"))
                || flags.stream().noneMatch(FlagParser::isSessionFlag)) {
            return arguments;
        }
        flags.remove(at);
        flags.replaceAll(flag -> isSessionFlag(flag) ? flag.replaceFirst("session", "lineage") : flag);
        flags.addAll(arguments.subList(end, arguments.size()));
        return flags;
    }

    private static boolean isSessionFlag(String argument) {
        return argument.equals("--session") || argument.startsWith("--session=");
    }

    private static PrecedentException misuse(Operation<?> operation, String problem) {
        return PrecedentException.usage("%s See precedent %s --help.".formatted(problem, operation.name()));
    }
}
