package dev.precedent.cli.flags;

import dev.precedent.cli.operation.Call;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Parameter;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Builds picocli's model from operations. Every value stays text, since {@link Arguments} converts it for all front ends. */
final class CommandSpecs {
    private CommandSpecs() {}

    /** The whole program, for suggestions and completion. */
    static CommandSpec root(List<Operation<?>> operations) {
        CommandSpec root = CommandSpec.create().name("precedent").mixinStandardHelpOptions(true);
        for (Operation<?> operation : operations) {
            CommandSpec command = of(operation.name(), Call.parameters(operation), CommandSpecs::completedAs);
            command.addOption(OptionSpec.builder("-h", "--help").usageHelp(true).build());
            command.usageMessage().description(literal(operation.summary()));
            root.addSubcommand(operation.name(), command);
        }
        return root;
    }

    /** Each option's user object is its {@link Parameter}. */
    static CommandSpec of(String name, List<Parameter> parameters) {
        return of(name, parameters, parameter -> String.class);
    }

    private static CommandSpec of(String name, List<Parameter> parameters, Function<Parameter, Class<?>> valueType) {
        CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
        for (Parameter parameter : parameters) {
            Param declared = parameter.declared();
            if (parameter.isPositional()) {
                spec.addPositional(PositionalParamSpec.builder()
                        .type(List.class)
                        .auxiliaryTypes(valueType.apply(parameter))
                        .arity("0..*")
                        .hideParamSyntax(true)
                        .paramLabel(declared.label())
                        .description(literal(declared.help()))
                        .completionCandidates(candidates(parameter))
                        .build());
                continue;
            }
            OptionSpec.Builder option = OptionSpec.builder(flags(parameter).toArray(String[]::new))
                    .userObject(parameter)
                    .description(literal(declared.help()))
                    .hidden(declared.help().isEmpty());
            if (!parameter.isSwitch()) {
                option.type(List.class)
                        .auxiliaryTypes(valueType.apply(parameter))
                        .arity("1")
                        .paramLabel(declared.label())
                        .completionCandidates(candidates(parameter));
            }
            spec.addOption(option.build());
        }
        return spec;
    }

    static List<String> flags(Parameter parameter) {
        return Stream.concat(
                        Stream.of(PrecedentException.flag(parameter.name())),
                        Stream.of(parameter.declared().aliases()))
                .toList();
    }

    /** picocli completes file names for values of the type {@link File}. */
    private static Class<?> completedAs(Parameter parameter) {
        return parameter.type() == Path.class || parameter.declared().label().matches("PATH|FILE|FOLDER")
                ? File.class
                : String.class;
    }

    /** Lazy, since only completion needs them. */
    private static @Nullable Iterable<String> candidates(Parameter parameter) {
        if (parameter.type().isEnum()) {
            return () -> parameter.choices().iterator();
        }
        return switch (parameter.name()) {
            case "agent" -> () -> agentNames(parameter).iterator();
            case "tool" ->
                () -> Stream.of(ToolKind.values()).map(ToolKind::label).iterator();
            case "since", "until" -> List.of("today", "yesterday", "24h", "7d", "2w", "3mo");
            default -> null;
        };
    }

    private static Stream<String> agentNames(Parameter parameter) {
        return parameter.type() == AgentSetup.class
                ? AgentSetup.all().stream().map(AgentSetup::name)
                : Agents.ALL.stream().map(Agent::name);
    }

    /** picocli takes descriptions as format strings. */
    private static String literal(String text) {
        return text.replace("%", "%%");
    }
}
