package dev.precedent.core.agent.cursor;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.extract.TextSections;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the plain-text transcripts of early 2026, in which a line with a role opens each turn. Nothing in them is escaped. */
final class TextTurns {
    private static final String CALL = "[Tool call] ";
    private static final String THINKING = "[Thinking]";
    private static final Pattern PARTS = Pattern.compile("(?m)^(?=\\[(?:Tool call|Tool result|Thinking)])");
    private static final Pattern ARGUMENT = Pattern.compile(" {2}([\\w-]+):(?: (.*))?");
    /** Thinking has no end mark. Its paragraphs have blank lines between them, and the reply follows without one. */
    private static final Pattern END_OF_THINKING = Pattern.compile("(?<=[.!?。])\\n(?![\\s\\d-]|\\* )");

    private static final Set<String> FILE_TEXT = Set.of("contents", "old_string", "new_string");
    private static final Set<String> OTHER_EDIT_ARGUMENTS = Set.of("path", "replace_all");

    private TextTurns() {}

    /** Each turn as its {@code role} and {@code text}. Text before the first has no role. */
    static List<Json> of(Path file) throws IOException {
        return TextSections.of(file, TextTurns::isRole).stream()
                .filter(lines -> !String.join("", lines).isBlank())
                .map(lines -> isRole(lines.getFirst())
                        ? Json.MISSING
                                .with("role", Json.of(Markup.before(lines.getFirst(), ":")))
                                .with(
                                        "text",
                                        Json.of(String.join("\n", lines.subList(1, lines.size()))
                                                .strip()))
                        : Json.of(String.join("\n", lines)))
                .toList();
    }

    private static boolean isRole(String line) {
        return line.matches("(?:user|assistant):\\s*");
    }

    /** Converts an assistant's turn to the blocks that later transcripts have. */
    static List<Json> blocks(String turn) {
        List<Json> blocks = new ArrayList<>();
        String rest = Markup.remove(turn, "think", element -> blocks.add(block("thinking", Markup.content(element))));
        for (String part : PARTS.split(rest, -1)) {
            if (part.startsWith(THINKING)) {
                String[] halves = END_OF_THINKING.split(part.substring(THINKING.length()), 2);
                blocks.add(block("thinking", halves[0].strip()));
                blocks.add(block("text", halves.length > 1 ? halves[1] : ""));
            } else if (part.startsWith(CALL)) {
                blocks.add(call(part.substring(CALL.length()).lines().toList()));
            } else {
                blocks.add(block("text", part.replaceFirst("^\\[Tool result].*", "")));
            }
        }
        return blocks;
    }

    private static Json block(String type, String text) {
        return Json.MISSING.with("type", Json.of(type)).with("text", Json.of(text));
    }

    /** The tool's name, and then its arguments, of which only the first line is indented. */
    private static Json call(List<String> lines) {
        Map<String, StringJoiner> values = new LinkedHashMap<>();
        String name = "input";
        for (String line : lines.stream().skip(1).toList()) {
            Matcher argument = ARGUMENT.matcher(line);
            boolean starts =
                    argument.matches() && !values.containsKey(argument.group(1)) && mayFollow(name, argument.group(1));
            name = starts ? argument.group(1) : name;
            values.computeIfAbsent(name, absent -> new StringJoiner("\n"))
                    .add(starts ? requireNonNullElse(argument.group(2), "") : line);
        }
        Map<String, Json> input = new LinkedHashMap<>();
        values.forEach((key, value) -> input.put(key, Json.of(value.toString().stripTrailing())));
        return block("tool_use", "")
                .with("name", Json.of(lines.isEmpty() ? "" : lines.getFirst().strip()))
                .with("input", Json.object(input));
    }

    /** A file's text may have lines that look like arguments. */
    private static boolean mayFollow(String argument, String next) {
        return !FILE_TEXT.contains(argument) || FILE_TEXT.contains(next) || OTHER_EDIT_ARGUMENTS.contains(next);
    }
}
