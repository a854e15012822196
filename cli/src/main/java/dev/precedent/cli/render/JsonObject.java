package dev.precedent.cli.render;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.text.json.Json;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being put together. Fields keep their order. */
public final class JsonObject {
    private static final int SCHEMA = 1;

    private final Map<String, Json> fields = new LinkedHashMap<>();

    /** The outermost object of an answer. */
    public static JsonObject root() {
        return new JsonObject().put("schema", SCHEMA);
    }

    /** A value of no JSON type is written as its text. */
    public JsonObject put(String name, @Nullable Object value) {
        fields.put(name, json(value));
        return this;
    }

    private static Json json(@Nullable Object value) {
        return switch (value) {
            case null -> Json.MISSING;
            case Json json -> json;
            case JsonObject object -> Json.object(object.fields);
            case Number number -> Json.of(number);
            case Boolean truth -> Json.of(truth);
            case Labelled constant -> Json.of(constant.label());
            case Collection<?> items ->
                Json.array(items.stream().map(JsonObject::json).toList());
            case Map<?, ?> map -> {
                JsonObject object = new JsonObject();
                map.forEach((key, item) -> object.put(json(key).text(), item));
                yield json(object);
            }
            default -> Json.of(value.toString());
        };
    }

    @Override
    public String toString() {
        return Json.object(fields).toString();
    }
}
