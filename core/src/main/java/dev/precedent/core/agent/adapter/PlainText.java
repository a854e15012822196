package dev.precedent.core.agent.adapter;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Converts JSON to searchable text. */
public final class PlainText {
    /** The names that a call's main argument may have, in order of preference. */
    private static final List<String> MAIN_ARGUMENTS = List.of(
            "command",
            "cmd",
            "CommandLine",
            "pattern",
            "query",
            "url",
            "file_path",
            "filePath",
            "notebook_path",
            "absolute_path",
            "filepath",
            "target_file",
            "TargetFile",
            "targetFile",
            "AbsolutePath",
            "path",
            "plan",
            "prompt");

    private PlainText() {}

    /** Puts a tool's main argument first, then the others by name. */
    public static String ofArguments(Json arguments) {
        if (!arguments.isObject()) {
            return of(arguments);
        }
        Map<String, Json> fields = arguments.fields();
        StringJoiner lines = new StringJoiner("\n");
        for (String name : MAIN_ARGUMENTS) {
            Json value = fields.remove(name);
            if (value != null) {
                lines.add(value.isArray() ? commandLine(value) : of(value));
                break;
            }
        }
        addFields(fields, lines);
        return lines.toString();
    }

    /** Puts each value on its own line, after its field name. */
    public static String of(Json json) {
        if (!json.isObject() && !json.isArray()) {
            return json.text();
        }
        StringJoiner lines = new StringJoiner("\n");
        addFields(json.fields(), lines);
        for (Json item : json.items()) {
            lines.add(of(item));
        }
        return lines.toString();
    }

    /** Keeps only the strings, for boilerplate whose structure does not matter. */
    public static String ofStrings(Json json) {
        StringJoiner lines = new StringJoiner("\n");
        addStrings(json, lines);
        return lines.toString();
    }

    /** Reads a message's content: a string, or parts with a {@code text} field. */
    public static String ofParts(Json content) {
        if (!content.isArray()) {
            return content.isObject() ? content.text("text") : content.text();
        }
        StringJoiner lines = new StringJoiner("\n");
        for (Json part : content.items()) {
            String text = part.isString() ? part.text() : part.text("text");
            if (!text.isEmpty()) {
                lines.add(text);
            }
        }
        return lines.toString();
    }

    /** Reads a tool's output: a string, parts with a {@code text} field, or any other values. */
    public static String ofOutput(Json output) {
        if (output.isArray()) {
            return output.items().stream().map(PlainText::ofOutput).collect(joining("\n"));
        }
        return output.get("text").isString() ? output.text("text") : of(output);
    }

    /** Resolves the common escapes in source code or truncated JSON, so that {@code \n} separates words. */
    public static String unescape(String text) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = text.indexOf('\\'); at >= 0 && at + 1 < text.length(); at = text.indexOf('\\', at + 2)) {
            int known = "nt\"\\".indexOf(text.charAt(at + 1));
            if (known >= 0) {
                result.append(text, copied, at).append("\n\t\"\\".charAt(known));
                copied = at + 2;
            }
        }
        return copied == 0 ? text : result.append(text, copied, text.length()).toString();
    }

    private static void addFields(Map<String, Json> fields, StringJoiner lines) {
        // Sorted, so that the text does not depend on the order of the fields.
        new TreeMap<>(fields).forEach((name, value) -> {
            String text = of(value);
            if (!text.isEmpty()) {
                lines.add(name + ": " + (EncodedData.isValue(name, text) ? EncodedData.PLACEHOLDER : text));
            }
        });
    }

    private static void addStrings(Json json, StringJoiner lines) {
        if (json.isString() && !json.text().isBlank()) {
            lines.add(json.text());
        }
        for (Json item : json.items()) {
            addStrings(item, lines);
        }
        if (json.isObject()) {
            new TreeMap<>(json.fields()).forEach((name, value) -> {
                if (!name.equals("type") && !EncodedData.isValue(name, value.text())) {
                    addStrings(value, lines);
                }
            });
        }
    }

    /** Joins an argument vector, or returns the script of {@code sh -c SCRIPT}. */
    private static String commandLine(Json argv) {
        List<Json> words = argv.items();
        if (ShellCalls.isScript(words)) {
            return words.getLast().text();
        }
        return words.stream().map(PlainText::of).collect(joining(" "));
    }
}
