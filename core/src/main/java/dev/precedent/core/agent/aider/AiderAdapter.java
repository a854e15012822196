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

/** Reads each launch of Aider as a session. Its edits and commands are only reported in notes, which become calls. */
final class AiderAdapter extends RowAdapter {
    static final String FILE = ".aider.chat.history.md";

    private static final String HEADING = "# aider chat started at ";
    private static final String LAST_PROMPT = "last prompt";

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
        String project = String.valueOf(file.toAbsolutePath().getParent());
        Map<String, Integer> launches = new HashMap<>();
        for (List<String> lines : TextSections.of(file, line -> line.startsWith(HEADING))) {
            boolean headed = lines.getFirst().startsWith(HEADING);
            String started =
                    headed ? lines.getFirst().substring(HEADING.length()).strip() : "undated";
            int repeat = launches.merge(started, 1, Integer::sum);
            String id = repeat == 1 ? started : started + " #" + repeat;
            SourceName source = source(project + "/" + id, id);
            if (sink.wants(source, String.join("\n", lines))) {
                Rows rows = new Rows(
                        source, Json.MISSING.with("project", Json.of(project)).with("started", instant(started)), sink);
                List<Blocks.Block> blocks = Blocks.of(lines.subList(headed ? 1 : 0, lines.size()));
                if (blocks.stream().anyMatch(block -> !block.kind().equals(Blocks.NOTE))) {
                    add(blocks, Long.toHexString(Hashes.of(project)), rows);
                }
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

    /** A note of an edit gets the part of the last reply that is about its file. */
    private static void add(List<Blocks.Block> blocks, String scope, Rows rows) {
        String reply = "";
        for (Blocks.Block block : blocks) {
            reply = block.kind().equals(Blocks.REPLY) ? block.text() : reply;
            Json data = Json.MISSING.with("text", Json.of(block.text()));
            boolean edit = block.kind().equals(Blocks.NOTE) && block.text().startsWith(Notes.EDIT);
            rows.add(
                    block.kind(),
                    scope + block.kind(),
                    edit
                            ? data.with("change", Notes.change(block.text().substring(Notes.EDIT.length()), reply))
                            : data);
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
            case Blocks.PROMPT -> prompt(text, message, state, events);
            case Blocks.REPLY -> {
                state.set(LAST_PROMPT, "");
                String[] parts = text.split("</thinking-content-\\w+>", 2);
                message.thinking(parts.length == 2 ? parts[0].replaceFirst("<thinking-content-\\w+>", "") : "");
                message.reply(parts[parts.length - 1]);
            }
            default -> Notes.read(row, message, events);
        }
    }

    /** A command such as {@code /ask X} is logged again as X. Other commands, such as {@code /add}, only change settings. */
    private static void prompt(String text, MessageEvents message, AdapterState state, EventCollector events) {
        String words = text.replaceFirst("^/(?:ask|code|architect|context|help)\\s+", "");
        String hash = Long.toString(Hashes.of(words));
        if (words.matches("(?s)/[a-z-]+(?:\\s.*)?|<blank>")) {
            events.injected(words.equals("<blank>") ? "" : words);
        } else if (!state.get(LAST_PROMPT).equals(hash)) {
            message.prompt(words);
        }
        state.set(LAST_PROMPT, words.equals(text) ? "" : hash);
    }
}
