package dev.precedent.core.text.redact;

import dev.precedent.core.text.Span;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Redacts each string of a JSON value after decoding it, so that no escape hides a secret and the value stays valid. */
public record JsonRedactor(Redactor redactor) {
    private static final int MAX_NAMED_SECRET_LENGTH = 512;

    public Json redact(Json value) {
        return redact("", value);
    }

    private Json redact(String name, Json value) {
        if (value.isArray()) {
            return Json.array(
                    value.items().stream().map(item -> redact(name, item)).toList());
        }
        if (value.isObject()) {
            Map<String, Json> fields = new LinkedHashMap<>();
            // Settings often have the form {"name": ..., "value": ...}, where the name shows that the value is secret.
            String named = value.get("name").or(value.get("key")).text();
            value.fields()
                    .forEach((key, item) -> fields.put(
                            redactor.redact(key), redact(key.equals("value") && !named.isEmpty() ? named : key, item)));
            return Json.object(fields);
        }
        if (value.isNumber()) {
            String named = name + ": " + value;
            return redactor.masks(named, new Span(name.length(), named.length()))
                            .isEmpty()
                    ? value
                    : Json.of(redactor.redactWithin(named, new Span(name.length() + 2, named.length())));
        }
        if (!value.isString()) {
            return value;
        }
        // The field's name may be all that shows its value to be a secret.
        String prefix = value.text().length() > MAX_NAMED_SECRET_LENGTH ? "" : name + ": \"";
        String whole = prefix + value.text() + (prefix.isEmpty() ? "" : "\"");
        Redactor.Redacted redacted = redactor.redact(
                whole, new Span(prefix.length(), prefix.length() + value.text().length()), List.of());
        return Json.of(redacted.text());
    }
}
