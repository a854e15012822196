package dev.precedent.core.agent.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.json.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A prompt from an agent's input history. Most are also in a transcript.
 *
 * @param session empty in old logs
 * @param project empty if not logged
 */
public record LoggedPrompt(
        String session, String project, @Nullable Instant time, String text) {
    private static final Pattern SLASH_COMMAND = Pattern.compile("(?s)/[\\w:.-]+(\\s.*)?");

    /** A command with fewer arguments only selects a model, folder or session. */
    private static final int MIN_ARGUMENTS = 3;

    /** Drops the context that Precedent put before the prompt, since the user did not type it. */
    public LoggedPrompt {
        text = text.startsWith("<" + MachineText.CONTEXT_TAG + ">")
                ? Markup.after(text, "</" + MachineText.CONTEXT_TAG + ">").stripLeading()
                : text;
    }

    /** A prompt of which only the text is known. */
    public static LoggedPrompt of(String text) {
        return new LoggedPrompt("", "", null, text);
    }

    /** Reads JSON lines from an offset. A malformed line is kept as text, unless it is still being written. */
    public static List<LoggedPrompt> readLines(Path file, long offset, Function<Json, LoggedPrompt> parser)
            throws IOException {
        List<LoggedPrompt> prompts = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            for (LineReader lines = new LineReader(in); lines.next(); ) {
                String line = new String(lines.bytes(), lines.start(), lines.end() - lines.start(), UTF_8);
                Optional<Json> record = JsonReader.parse(line.replace('\0', ' '));
                if (record.isPresent()) {
                    prompts.add(parser.apply(record.get()));
                } else if (lines.terminated()) {
                    prompts.add(of(PlainText.unescape(line.replace('\0', ' '))));
                }
            }
        }
        return prompts;
    }

    /** Whether it is a slash or shell command. */
    public boolean isCommand() {
        return text.startsWith("!") || SLASH_COMMAND.matcher(text).matches();
    }

    /** False for a blank prompt, and for a slash command with too few arguments to be a request. */
    public boolean hasWords() {
        return !text.isBlank()
                && (!SLASH_COMMAND.matcher(text).matches() || text.strip().split("\\s+", -1).length > MIN_ARGUMENTS);
    }
}
