package dev.precedent.core.feature.blame;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.feature.activity.Edit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a short script, as in Python or JavaScript, put into files. It goes by the string literals and runs nothing. */
final class ScriptEdits {

    private static final Pattern WRITES = Pattern.compile(
            "(?<!stdout|stderr)\\.write(?:_text|lines|File(?:Sync)?)?\\(|\\b(?:write|append)File(?:Sync)?\\(");

    /** Opens a file for writing. Its name is in one of the groups, unless it is computed. */
    private static final Pattern DESTINATION = Pattern.compile(
            "\\bopen\\((?:[\"']([^\"'\\n]+)[\"']|[^\\n]{0,200}?), *(?:mode=)?[\"'][wax]|(?:Path\\([\"']([^\"'\\n]+)[\"']\\))?\\.write_text\\("
                    + "|\\b(?:write|append)File(?:Sync)?\\((?:[\"']([^\"'\\n]+)[\"'],)?");

    private static final Pattern LITERAL =
            Pattern.compile("(?s)(\"\"\"|'''|`)((?:\\\\.|(?!\\1).)*+)\\1|([\"'])((?:\\\\.|(?!\\3)[^\\n])*+)\\3");
    private static final Pattern PATH =
            Pattern.compile("(?!s[/@:~].*[/@:~][gi]*$)[\\w$@:~./\\\\-]*(?:/[\\w.-]+|\\.[a-zA-Z]\\w*)");

    /** What precedes a literal that the script looks for. */
    private static final Pattern SEARCHED = Pattern.compile(
            "(?i)(?:\\b(?:replace(?:All)?|g?subn?|r?index(?:Of)?|r?find|count|split|includes|startswith)\\(|\\bassert|\\bif"
                    + "|\\b(?:old|before|anchor|needle|marker|search)\\w*\\s*=)\\s*r?$");

    private static final int MAX_PATHS = 20;

    private ScriptEdits() {}

    static boolean isPath(String word) {
        return word.length() < 500 && PATH.matcher(word).matches();
    }

    /** Which text went into which file is not known, so each file that the script may have written gets all of it. */
    static List<Hunk> of(String script) {
        if (!WRITES.matcher(script).find()) {
            return List.of();
        }
        Set<String> paths = new LinkedHashSet<>();
        StringJoiner before = new StringJoiner("\n");
        StringJoiner after = new StringJoiner("\n");
        for (Matcher literal = LITERAL.matcher(script); literal.find(); ) {
            String text = requireNonNullElse(literal.group(2), literal.group(4));
            String preceding = script.substring(Math.max(0, literal.start() - 40), literal.start());
            if (isPath(text)) {
                paths.add(text);
            } else {
                (SEARCHED.matcher(preceding).find() ? before : after).add(PlainText.unescape(text));
            }
        }
        List<Optional<String>> destinations = DESTINATION
                .matcher(script)
                .results()
                .map(found -> Stream.of(found.group(1), found.group(2), found.group(3))
                        .filter(Objects::nonNull)
                        .findFirst())
                .toList();
        if (!destinations.isEmpty() && destinations.stream().allMatch(Optional::isPresent)) {
            paths.removeIf(path -> !destinations.contains(Optional.of(path)));
        }
        return paths.stream()
                .limit(MAX_PATHS)
                .map(path -> new Hunk(path, Edit.Kind.TEXT, before.toString(), after.toString()))
                .toList();
    }
}
