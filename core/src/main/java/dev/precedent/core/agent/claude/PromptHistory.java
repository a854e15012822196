package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the lines of {@code history.jsonl}. */
final class PromptHistory {
    private static final Pattern PASTE = Pattern.compile("\\[Pasted text #(\\d+)[^\\]\\n]{0,30}]");

    private PromptHistory() {}

    static LoggedPrompt prompt(Json line, Path log) {
        String text = PASTE.matcher(line.text("display")).replaceAll(match -> {
            String pasted = pasted(line.get("pastedContents").get(match.group(1)), log);
            return Matcher.quoteReplacement(pasted.isEmpty() ? match.group() : "\n" + pasted + "\n");
        });
        return new LoggedPrompt(
                line.text("sessionId"), line.text("project"), Timestamps.parse(line.get("timestamp")), text.strip());
    }

    /** A long paste is stored in a cache file, which Claude Code may have deleted. */
    private static String pasted(Json paste, Path log) {
        String hash = paste.text("contentHash");
        try {
            return hash.matches("\\p{XDigit}+")
                    ? JsonFiles.text(log.resolveSibling("paste-cache/" + hash + ".txt"))
                    : paste.text("content");
        } catch (IOException expired) {
            return "";
        }
    }
}
