package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** The server's table in Codex's settings. Edits are made line by line, then verified by parsing the result. */
record TomlEntry(List<String> command, Map<String, String> environment) implements SettingsEdit {
    private static final String TABLE = "mcp_servers.precedent";
    private static final Pattern HEADER = Pattern.compile("(?s)\\s*\\[\\[?[\\w\"'][^=,]*]\\s*(#.*)?");
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?s)\\s*\\[\\s*mcp_servers\\s*\\.\\s*[\"']?precedent[\"']?\\s*(\\.|]).*");

    @Override
    public String apply(String text) {
        TomlTable toml = parse(text);
        if (startsServer(toml)) {
            return text;
        }
        // A JSON string is also a valid TOML string.
        String keys = "command = %s\nargs = [%s]\n"
                .formatted(
                        Json.of(command.getFirst()),
                        command.stream()
                                .skip(1)
                                .map(argument -> Json.of(argument).toString())
                                .collect(joining(", ")));
        boolean setsEnvironment = !hasEnvironment(toml);
        keys += setsEnvironment ? environmentLine(toml) : "";
        String result = toml.contains(TABLE)
                ? withKeys(text, keys, setsEnvironment)
                : FileEdit.appendParagraph(text, "[" + TABLE + "]\n" + keys);
        return verified(text, result, this::startsServer);
    }

    @Override
    public String remove(String text) {
        if (!parse(text).contains(TABLE)) {
            return text;
        }
        StringBuilder kept = new StringBuilder();
        boolean inOwnTable = false;
        // Comments and blank lines at a table's end belong to what follows.
        StringBuilder trailing = new StringBuilder();
        for (String line : lines(text)) {
            if (isBlankOrComment(line)) {
                trailing.append(line);
                continue;
            }
            boolean wasInOwnTable = inOwnTable;
            inOwnTable =
                    HEADER.matcher(line).matches() ? OWN_HEADER.matcher(line).matches() : inOwnTable;
            kept.append(
                    !inOwnTable
                            ? trailing + line
                            : wasInOwnTable ? "" : trailing.toString().replaceFirst("(?m)^\\R\\z", ""));
            trailing.setLength(0);
        }
        return verified(text, kept.append(trailing).toString(), toml -> !toml.contains(TABLE));
    }

    /** Replaces the keys, keeping any others that the user has added to the table. */
    private static String withKeys(String text, String keys, boolean setsEnvironment) {
        String newline = FileEdit.newlineOf(text);
        StringBuilder result = new StringBuilder();
        Pattern replaced =
                Pattern.compile("(?s)\\s*(command|args%s)\\s*=.*".formatted(setsEnvironment ? "|env(\\.\\S+)?" : ""));
        boolean inOwnTable = false;
        boolean inOldEnvironment = false;
        // The lines so far of a replaced key whose value goes on, as an array's may.
        String unfinished = "";
        for (String line : lines(text)) {
            if (!unfinished.isEmpty() || (inOwnTable && replaced.matcher(line).matches())) {
                unfinished = Toml.parse(unfinished + line).hasErrors() ? unfinished + line : "";
            } else if (HEADER.matcher(line).matches()) {
                Matcher header = OWN_HEADER.matcher(line);
                inOwnTable = header.matches() && header.group(1).equals("]");
                inOldEnvironment = setsEnvironment && header.matches() && line.matches("(?s)[^#]*\\.\\s*env\\s*].*");
                result.append(inOldEnvironment ? "" : line);
                if (inOwnTable) {
                    result.append(line.endsWith("\n") ? "" : newline).append(keys.replace("\n", newline));
                }
            } else if (!inOldEnvironment || isBlankOrComment(line)) {
                result.append(line);
            }
        }
        return result.toString();
    }

    private static boolean isBlankOrComment(String line) {
        return line.isBlank() || line.strip().startsWith("#");
    }

    /** Includes the variables that the user has set. */
    private String environmentLine(TomlTable toml) {
        Map<String, Object> variables = new TreeMap<>(
                toml.isTable(TABLE + ".env")
                        ? toml.getTableOrEmpty(TABLE + ".env").toMap()
                        : Map.of());
        variables.putAll(environment);
        return variables.entrySet().stream()
                .map(variable -> (variable.getKey().matches("\\w+")
                                ? variable.getKey()
                                : Json.of(variable.getKey()).toString())
                        + " = " + Json.of(variable.getValue().toString()))
                .collect(joining(", ", "env = { ", " }\n"));
    }

    private boolean hasEnvironment(TomlTable toml) {
        return environment.entrySet().stream()
                .allMatch(variable -> variable.getValue().equals(toml.get(TABLE + ".env." + variable.getKey())));
    }

    private boolean startsServer(TomlTable toml) {
        return hasEnvironment(toml)
                && command.getFirst().equals(toml.get(TABLE + ".command"))
                && toml.isArray(TABLE + ".args")
                && toml.getArrayOrEmpty(TABLE + ".args").toList().equals(command.subList(1, command.size()));
    }

    private static String verified(String before, String after, Predicate<TomlTable> expected) {
        TomlParseResult result = Toml.parse(after.replace("\uFEFF", ""));
        // This parser allows extending an inline table, but Codex's does not.
        boolean inline = lines(after).stream()
                .anyMatch(line -> line.matches("(?s)\\W*mcp_servers\\W?\\s*=.*")
                        && !line.strip().startsWith("#"));
        if (inline
                || result.hasErrors()
                || !expected.test(result)
                || !otherSettings(result).equals(otherSettings(parse(before)))) {
            throw new RefusedException(
                    "it lists its servers in a form that cannot be changed by lines; write each as a table, such as ["
                            + TABLE + "]");
        }
        return after;
    }

    private static Map<String, String> otherSettings(TomlTable toml) {
        Map<String, String> values = new HashMap<>();
        for (String key : toml.dottedKeySet()) {
            if (!key.startsWith(TABLE + ".")) {
                values.put(key, toml.isArray(key) ? toml.getArrayOrEmpty(key).toJson() : String.valueOf(toml.get(key)));
            }
        }
        return values;
    }

    private static TomlTable parse(String text) {
        TomlParseResult toml = Toml.parse(text.replace("\uFEFF", ""));
        if (toml.hasErrors()) {
            throw new RefusedException("it is not valid TOML at line "
                    + toml.errors().getFirst().position().line());
        }
        return toml;
    }

    /** Splits into lines, keeping the line endings. */
    private static List<String> lines(String text) {
        return List.of(text.split("(?<=\n)", -1));
    }
}
