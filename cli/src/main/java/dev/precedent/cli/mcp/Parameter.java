package dev.precedent.cli.mcp;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.Json;
import java.util.List;

/**
 * One argument of a tool. It stands for the flag of the same name.
 *
 * @param description empty where the name says enough, since every character costs each agent's context
 */
record Parameter(String name, Type type, String description) {
    enum Type implements Labelled {
        STRING,
        INTEGER,
        BOOLEAN
    }

    static Parameter text(String name, String description) {
        return new Parameter(name, Type.STRING, description);
    }

    static Parameter number(String name, String description) {
        return new Parameter(name, Type.INTEGER, description);
    }

    static Parameter toggle(String name, String description) {
        return new Parameter(name, Type.BOOLEAN, description);
    }

    Parameter undescribed() {
        return new Parameter(name, type, "");
    }

    JsonObject schema() {
        JsonObject schema = new JsonObject().put("type", type);
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    /** A value is joined to its flag, so that it can never be taken for another. */
    List<String> flags(Json value) {
        String flag = "--" + name.replace('_', '-');
        List<String> values = values(value);
        return type == Type.BOOLEAN
                ? values.contains("true") ? List.of(flag) : List.of()
                : values.stream().map(text -> flag + "=" + text).toList();
    }

    /** Models often quote a number or send a list, and what they mean is clear. */
    List<String> values(Json value) {
        List<Json> items = value.isArray() && type == Type.STRING
                ? value.items().stream().filter(item -> !item.is("")).toList()
                : List.of(value);
        for (Json item : items) {
            boolean fits = switch (type) {
                case STRING -> item.isString();
                case INTEGER -> item.text().matches("-?\\d{1,9}");
                case BOOLEAN -> item.text().matches("true|false");
            };
            if (!fits) {
                throw PrecedentException.usage("%s must be %s."
                        .formatted(
                                name,
                                switch (type) {
                                    case STRING -> "a string";
                                    case INTEGER -> "a whole number";
                                    case BOOLEAN -> "true or false";
                                }));
            }
        }
        return items.stream().map(Json::text).toList();
    }
}
