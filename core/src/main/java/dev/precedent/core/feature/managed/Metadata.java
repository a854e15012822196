package dev.precedent.core.feature.managed;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object that {@code --meta} gives: whole, or as a dotted path with a text. */
public record Metadata(Json value) {
    private static final int MAX_DEPTH = 20;

    public static Metadata parse(String text) {
        if (text.strip().startsWith("{")) {
            return new Metadata(JsonReader.parse(text)
                    .filter(Json::isObject)
                    .orElseThrow(() -> mistake(text, "is not a valid JSON object")));
        }
        String[] parts = text.split("=", 2);
        List<String> path = List.of(parts[0].split("\\.", -1));
        if (parts.length < 2 || path.stream().anyMatch(String::isBlank) || path.size() > MAX_DEPTH) {
            throw mistake(text, "is no path with a value");
        }
        Json value = Json.of(parts[1]);
        for (String name : path.reversed()) {
            value = Json.object(Map.of(name.strip(), value));
        }
        return new Metadata(value);
    }

    private static PrecedentException mistake(String text, String problem) {
        return PrecedentException.usage(
                spell -> "%s '%s' %s. Write agent.name=ikma, or {\"agent\": {\"name\": \"ikma\"}}."
                        .formatted(spell.apply("meta"), text, problem));
    }

    /** Merges objects field by field. Of two other values, the later one stays. */
    public static Json merged(List<Metadata> all) {
        return all.stream().map(Metadata::value).reduce(Json.object(Map.of()), Metadata::merge);
    }

    private static Json merge(Json earlier, Json later) {
        if (!earlier.isObject() || !later.isObject()) {
            return later;
        }
        Map<String, Json> fields = new LinkedHashMap<>(earlier.fields());
        later.fields().forEach((name, value) -> fields.merge(name, value, Metadata::merge));
        return Json.object(fields);
    }
}
