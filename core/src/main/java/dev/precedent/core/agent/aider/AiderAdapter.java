package dev.precedent.core.agent.aider;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.agent.extract.TextSections;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads each launch of Aider as a session. Its edits and commands are only reported in notes, which become calls. */
final class AiderAdapter extends RowAdapter {
    static final String FILE = ".aider.chat.history.md";

    private static final String HEADING = "# aider chat started at ";
    private static final String LAST_PROMPT = "last prompt";

    /** The command line and the settings are echoed at the start, and Aider masks only two providers' keys. */
    private static final Pattern KEY = Pattern.compile("(?i)((?:api[-_]key|--set-env)[ =:]+)\\S+");

    private static final Pattern SHELL_COMMAND = Pattern.compile("(?s)(?:!(?!\\[)|/(?:run|test) |/(?=git ))(.+)");

    /** What Aider asks in the user's place after {@code /help} or {@code /lint}, and commands that only change settings. */
    private static final Pattern NOT_A_REQUEST =
            Pattern.compile("# Question: |# Fix any errors below|/[a-z-]+(?:\\s|$)");

    AiderAdapter() {
        super("aider", "launch");
    }

    @Override
    public SourceName identify(Path file) {
        return container();
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.start().replace("\uFEFF", "").stripLeading().startsWith(HEADING)
                || sample.file().endsWith(FILE);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        String folder = String.valueOf(file.toAbsolutePath().getParent());
        Json header = Json.MISSING.with("project", file.endsWith(FILE) ? Json.of(folder) : Json.MISSING);
        Map<String, Integer> launches = new HashMap<>();
        for (List<String> lines : TextSections.of(file, line -> line.startsWith(HEADING))) {
            boolean headed = lines.getFirst().startsWith(HEADING);
            String started =
                    headed ? lines.getFirst().substring(HEADING.length()).strip() : "undated";
            int repeat = launches.merge(started, 1, Integer::sum);
            String id = repeat == 1 ? started : started + " #" + repeat;
            SourceName source = source(folder + "/" + id, id);
            if (sink.wants(source, String.join("\n", lines))) {
                Rows rows = new Rows(source, header.with("started", instant(started)), sink);
                add(Blocks.of(lines.subList(headed ? 1 : 0, lines.size())), rows);
                rows.finish();
            }
        }
    }

    /** Aider writes local time, so the zone is taken to be this machine's. */
    private static Json instant(String localTime) {
        try {
            return Json.of(LocalDateTime.parse(localTime.replace(' ', 'T'))
                    .atZone(ZoneId.systemDefault())
                    .toInstant()
                    .toString());
        } catch (DateTimeException unknown) {
            return Json.MISSING;
        }
    }

    /** Adds nothing if all are notes. The first prompt tells launches of the same second apart, and is the same in a copy of the file. */
    private static void add(List<Blocks.Block> blocks, Rows rows) {
        Blocks.Block first = blocks.stream()
                .filter(block -> !block.kind().equals(Blocks.NOTE))
                .findFirst()
                .orElse(null);
        if (first == null) {
            return;
        }
        String scope = Long.toHexString(Hashes.of(first.text()));
        String reply = "";
        for (Blocks.Block block : blocks) {
            boolean note = block.kind().equals(Blocks.NOTE);
            reply = block.kind().equals(Blocks.REPLY) ? block.text() : reply;
            Json data = Json.MISSING.with(
                    "text", Json.of(note ? KEY.matcher(block.text()).replaceAll("$1...") : block.text()));
            if (note && block.text().startsWith(Notes.EDIT)) {
                data = data.with("change", Changes.of(block.text().substring(Notes.EDIT.length()), reply));
            }
            rows.add(block.kind(), scope + block.kind(), data);
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        String text = row.data().text("text");
        MessageEvents message = row.message(state, events);
        switch (row.kind()) {
            case Row.SESSION -> {
                events.project(row.data().text("project"));
                events.activeAt(row.data().get("started"));
            }
            case Blocks.PROMPT -> prompt(row, state, events);
            case Blocks.REPLY -> {
                state.set(LAST_PROMPT, "");
                Notes.endCommand(state);
                String[] parts = text.split("</thinking-content-\\w+>", 2);
                message.thinking(parts.length == 2 ? parts[0].replaceFirst("<thinking-content-\\w+>", "") : "");
                message.reply(parts[parts.length - 1]);
            }
            default -> Notes.read(row, state, events);
        }
    }

    /** A command such as {@code /ask X} is logged again as X. */
    private static void prompt(Row row, AdapterState state, EventCollector events) {
        String text = row.data().text("text");
        String words = text.replaceFirst("^/(?:ask|code|architect|context|help)\\s+", "");
        String hash = Long.toString(Hashes.of(words));
        Matcher command = SHELL_COMMAND.matcher(text);
        Notes.endCommand(state);
        if (command.matches()) {
            Notes.command(row, command.group(1), state, events);
        } else if (NOT_A_REQUEST.matcher(words).lookingAt()) {
            events.injected(words);
        } else if (!words.equals("<blank>") && !state.get(LAST_PROMPT).equals(hash)) {
            row.message(state, events).prompt(words);
        }
        state.set(LAST_PROMPT, words.equals(text) ? "" : hash);
    }
}
