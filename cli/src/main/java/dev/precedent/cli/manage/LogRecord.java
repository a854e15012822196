package dev.precedent.cli.manage;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one record of a session's log. Null values are left out. */
final class LogRecord {
    private final Map<String, Json> fields = new LinkedHashMap<>();

    LogRecord(String type, Context context) {
        text("type", type).text("time", context.invocation().clock().instant().toString());
    }

    LogRecord text(String name, @Nullable String value) {
        return value == null ? this : with(name, Json.of(value));
    }

    LogRecord with(String name, Json value) {
        fields.put(name, value);
        return this;
    }

    Json json() {
        return Json.object(fields);
    }
}
