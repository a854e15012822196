package dev.precedent.core.agent.copilot;

import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Parses a YAML map of strings, in which a multi-line value is indented under its key. */
final class FlatYaml {
    private FlatYaml() {}

    static Json read(Path file) throws IOException {
        Map<String, Json> fields = new LinkedHashMap<>();
        for (String field : JsonFiles.text(file).split("\\R(?=\\w+:)", -1)) {
            int colon = field.indexOf(':');
            String value = field.substring(colon + 1)
                    .strip()
                    .replaceFirst("^[|>][+-]?\\s", "")
                    .replaceAll("\\s*\\R\\s*", " ")
                    .strip();
            if (value.length() > 1
                    && (value.startsWith("\"") || value.startsWith("'"))
                    && value.endsWith(value.substring(0, 1))) {
                String inner = value.substring(1, value.length() - 1);
                value = value.startsWith("'") ? inner.replace("''", "'") : PlainText.unescape(inner);
            }
            fields.put(field.substring(0, Math.max(0, colon)), Json.of(value));
        }
        return Json.object(fields);
    }
}
