package dev.precedent.cli.mcp;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A command as a tool.
 *
 * @param operand what the command takes after its flags
 * @param listed the parameters that the schema shows
 * @param unlisted those that are accepted as well
 */
record Tool(
        String name,
        String description,
        Parameter operand,
        boolean needsOperand,
        List<Parameter> listed,
        List<Parameter> unlisted) {
    /** Gemini CLI adds this argument to every tool for its own scheduler, and then passes it on. */
    private static final String SCHEDULING = "wait_for_previous";

    JsonObject definition() {
        JsonObject properties = new JsonObject().put(operand.name(), operand.schema());
        listed.forEach(parameter -> properties.put(parameter.name(), parameter.schema()));
        JsonObject schema = new JsonObject().put("type", "object").put("properties", properties);
        return new JsonObject()
                .put("name", name)
                .put("description", description)
                .put("inputSchema", needsOperand ? schema.put("required", List.of(operand.name())) : schema)
                .put("annotations", new JsonObject().put("readOnlyHint", true).put("openWorldHint", false));
    }

    /** The command line for a call. An argument that is null or an empty string counts as left out. */
    List<String> command(Json arguments) {
        if (arguments.exists() && !arguments.isObject()) {
            throw PrecedentException.usage(
                    "The arguments must be an object, such as {\"%s\": \"...\"}.".formatted(operand.name()));
        }
        List<String> command = new ArrayList<>(List.of(name));
        arguments.fields().forEach((key, value) -> {
            if (!key.equals(operand.name()) && !key.equals(SCHEDULING) && isGiven(value)) {
                command.addAll(parameter(key).flags(value));
            }
        });
        Json given = arguments.get(operand.name());
        if (needsOperand && !isGiven(given)) {
            throw PrecedentException.usage(
                    "%s needs the argument %s: %s".formatted(name, operand.name(), operand.description()));
        }
        command.add("--");
        command.addAll(isGiven(given) ? operand.values(given) : List.of());
        return command;
    }

    private static boolean isGiven(Json value) {
        return value.exists() && !value.is("");
    }

    private Parameter parameter(String key) {
        return Stream.concat(listed.stream(), unlisted.stream())
                .filter(parameter -> parameter.name().equals(key))
                .findFirst()
                .orElseThrow(() -> PrecedentException.usage("%s has no argument '%s'. Use: %s, %s."
                        .formatted(
                                name,
                                key,
                                operand.name(),
                                listed.stream().map(Parameter::name).collect(joining(", ")))));
    }
}
