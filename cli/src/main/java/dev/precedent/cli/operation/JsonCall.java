package dev.precedent.cli.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Parameter;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A call whose arguments and answer are JSON objects, as they are over MCP and HTTP. */
public record JsonCall(Operation<?> operation, JsonNode arguments) {
    private record Text(String text) {}

    /**
     * Returns the operation's JSON if the argument {@code json} is true, and otherwise its text in the field
     * {@code text}. A failure is returned as it is printed with {@code --json}.
     */
    public String answer(Invocation invocation) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            parse().run(invocation, new Printer(out, OutputStream.nullOutputStream()));
        } catch (Host.DeclinedException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return JsonOutput.error(Call.explain(e), name -> name);
        }
        String printed = out.toString(UTF_8);
        return arguments.path("json").asBoolean() ? printed : JsonOutput.of(new Text(printed));
    }

    private Call parse() {
        Call call = new Call(operation);
        for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
            JsonNode value = argument.getValue();
            List<JsonNode> items = (value.isArray() ? value.valueStream() : Stream.of(value))
                    .filter(item -> !item.isNull() && !"".equals(item.textValue()))
                    .toList();
            for (JsonNode item : items) {
                Parameter parameter = parameter(argument.getKey());
                boolean text = !parameter.isSwitch() && !parameter.isNumber();
                if ((text && !item.isTextual()) || (items.size() > 1 && !parameter.repeated())) {
                    throw PrecedentException.usage("%s must be %s."
                            .formatted(
                                    parameter.name(),
                                    items.size() > 1 && !parameter.repeated() ? "one value" : "a string"));
                }
                // A switch that is off must not undo another name for it that is on.
                if (parameter.isSwitch() && item.asText().equals("false")) {
                    continue;
                }
                // Models often quote a number or a boolean, and the meaning is clear.
                call = call.with(parameter, item.isTextual() ? item.textValue() : item.toString());
            }
        }
        Parameter positional = operation.positional().orElse(null);
        if (positional != null
                && positional.declared().required()
                && call.arguments().positional().isEmpty()) {
            throw PrecedentException.usage("%s needs the argument %s: %s"
                    .formatted(
                            operation.name(),
                            positional.name(),
                            positional.declared().hint()));
        }
        return call;
    }

    private Parameter parameter(String name) {
        return Call.parameters(operation).stream()
                .filter(parameter -> parameter.name().equals(name)
                        || List.of(parameter.declared().aliases()).contains(PrecedentException.flag(name)))
                .findFirst()
                .orElseThrow(() -> unknownArgument(operation, name));
    }

    public static PrecedentException unknownArgument(Operation<?> operation, String name) {
        return PrecedentException.usage("%s has no argument '%s'. Use: %s."
                .formatted(
                        operation.name(),
                        name,
                        operation.parameters().stream()
                                .filter(Parameter::listed)
                                .map(Parameter::name)
                                .distinct()
                                .collect(joining(", "))));
    }
}
