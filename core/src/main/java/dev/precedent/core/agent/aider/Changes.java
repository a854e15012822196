package dev.precedent.core.agent.aider;

import dev.precedent.core.text.json.Json;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds a file's change in a reply, in each of Aider's edit formats. */
final class Changes {
    private static final Pattern SEARCH = Pattern.compile("(?ms)^<{5,9} SEARCH>? *$.*?^>{5,9} REPLACE");
    private static final Pattern FENCED = Pattern.compile("(?ms)^(`{3,})[^\\n]*\\n(.*?)^\\1 *$");

    /** How many lines above a block its file's name may be. */
    private static final int NAME_DISTANCE = 3;

    private Changes() {}

    /** The arguments of an edit call that would make the change. */
    static Json of(String file, String reply) {
        Json edit = Json.MISSING.with("path", Json.of(file));
        String replacements = replacements(file, reply);
        if (!replacements.isEmpty()) {
            return edit.with("diff", Json.of(replacements));
        }
        StringBuilder diffs = new StringBuilder();
        for (MatchResult block : FENCED.matcher(reply).results().toList()) {
            String body = block.group(2);
            if (body.startsWith("--- ")
                    && body.lines().limit(2).anyMatch(line -> isSame(line.replaceFirst("^\\+{3} ", ""), file))) {
                diffs.append('\n').append(body);
            } else if (isSame(nameAbove(reply.substring(0, block.start()), file), file)) {
                edit = edit.with("content", Json.of(body));
            }
        }
        return diffs.isEmpty() ? edit : edit.with("diff", Json.of(diffs.toString()));
    }

    /** A block without a name is for the same file as the one before it. */
    private static String replacements(String file, String reply) {
        StringBuilder blocks = new StringBuilder();
        String current = "";
        int previousEnd = 0;
        for (MatchResult block : SEARCH.matcher(reply).results().toList()) {
            String name = nameAbove(reply.substring(previousEnd, block.start()), file);
            current = name.isEmpty() ? current : name;
            if (isSame(current, file)) {
                blocks.append('\n').append(block.group());
            }
            previousEnd = block.end();
        }
        return blocks.toString();
    }

    /** The file that the last lines of a text name, if any. Only the wanted one is recognised with spaces or without a dot. */
    private static String nameAbove(String text, String wanted) {
        return text.lines().toList().reversed().stream()
                .limit(NAME_DISTANCE)
                .filter(line -> !line.matches("`{3,}[\\w+#-]* *"))
                .map(line -> line.replaceAll("^[#\\s]+|[`*]|[:*\\s]+$", ""))
                .filter(name -> name.matches("\\S*\\.\\w+") || isSame(name, wanted))
                .findFirst()
                .orElse("");
    }

    /** A model may leave out or add leading folders. */
    private static boolean isSame(String name, String file) {
        String one = "/" + name.replace('\\', '/');
        String other = "/" + file.replace('\\', '/');
        return one.endsWith(other) || other.endsWith(one);
    }
}
