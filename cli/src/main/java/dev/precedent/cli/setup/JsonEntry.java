package dev.precedent.cli.setup;

import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * The server's entry in a JSON settings file. Fields that the user has added are kept.
 *
 * @param servers the name of the object that lists the servers
 * @param fields how to start the server
 * @param defaults fields that are set only in a new entry, since the user may change them
 * @param environmentField the name of the object that holds {@code environment}
 */
record JsonEntry(
        String servers,
        SequencedMap<String, Json> fields,
        Map<String, Json> defaults,
        String environmentField,
        Map<String, String> environment)
        implements FileEdit {
    private static final String NAME = "precedent";

    @Override
    public String apply(String text) {
        JsonText json = JsonText.orEmptyObject(text);
        List<String> entry = List.of(servers, NAME);
        SequencedMap<String, Json> wanted = new LinkedHashMap<>(fields);
        if (json.find(entry) == null) {
            wanted.putAll(defaults);
        }
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            json = json.put(
                    List.of(servers, NAME, environmentField),
                    variable.getKey(),
                    Json.of(variable.getValue()).toString());
        }
        for (Map.Entry<String, Json> field : wanted.reversed().entrySet()) {
            json = json.put(entry, field.getKey(), field.getValue().toString());
        }
        return json.text();
    }

    @Override
    public boolean wroteAllOf(String text) {
        return FileEdit.withoutStrings(text).equals(FileEdit.withoutStrings(apply("")));
    }

    @Override
    public String remove(String text) {
        JsonText json = new JsonText(text);
        if (text.replace("\uFEFF", "").isBlank() || json.find(List.of(servers, NAME)) == null) {
            return text;
        }
        return json.remove(List.of(servers, NAME))
                .removeIfEmpty(List.of(servers))
                .textUnlessEmpty();
    }
}
