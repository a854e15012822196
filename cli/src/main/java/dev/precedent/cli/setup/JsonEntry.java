package dev.precedent.cli.setup;

import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;

/**
 * The server's entry in a JSON settings file. Fields that the user has added are kept.
 *
 * @param environment the variables that the server needs, since some agents pass on few of theirs
 */
record JsonEntry(McpSettings.InJson form, List<String> command, Map<String, String> environment)
        implements SettingsEdit {
    private static final String NAME = "precedent";

    @Override
    public String apply(String text) {
        JsonText json = JsonText.orEmptyObject(text);
        List<String> entry = List.of(form.servers(), NAME);
        SequencedMap<String, Json> wanted = commandFields();
        if (json.find(entry) == null) {
            wanted.putAll(new TreeMap<>(form.defaults()));
        }
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            json = json.put(
                    List.of(form.servers(), NAME, form.environmentField()),
                    variable.getKey(),
                    Json.of(variable.getValue()).toString());
        }
        for (Map.Entry<String, Json> field : wanted.reversed().entrySet()) {
            json = json.put(entry, field.getKey(), field.getValue().toString());
        }
        return json.text();
    }

    @Override
    public String remove(String text) {
        JsonText json = new JsonText(text);
        if (text.replace("\uFEFF", "").isBlank() || json.find(List.of(form.servers(), NAME)) == null) {
            return text;
        }
        return json.remove(List.of(form.servers(), NAME))
                .removeIfEmpty(List.of(form.servers()))
                .textUnlessEmpty();
    }

    private SequencedMap<String, Json> commandFields() {
        List<Json> words = command.stream().map(Json::of).toList();
        SequencedMap<String, Json> fields = new LinkedHashMap<>();
        if (form.argumentsField().isEmpty()) {
            fields.put("command", Json.array(words));
        } else {
            fields.put("command", words.getFirst());
            fields.put(form.argumentsField(), Json.array(words.subList(1, words.size())));
        }
        return fields;
    }
}
