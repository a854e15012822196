package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.agent.extract.TextSections;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the plain-text transcripts of early 2026, in which a line with a role opens each turn. */
final class TextTranscriptAdapter extends RowAdapter {
    private static final String CALL = "[Tool call] ";

    TextTranscriptAdapter() {
        super(EditorAdapter.AGENT, SourceName.ABRIDGED + "text");
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        return Slugs.folderOf(file) != null && FileNames.name(file, 0).endsWith(".txt")
                ? source(FileNames.stem(FileNames.name(file, 0)))
                : null;
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.start().startsWith("user:") && sample.start().contains("<user_query>");
    }

    @Override
    public @Nullable String projectOf(Path file) {
        return Slugs.projectOf(file);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Rows rows = new Rows(name, Json.MISSING.with("slug", Json.of(FileNames.name(file, 2))), sink);
        for (List<String> turn :
                TextSections.of(file, line -> line.stripTrailing().matches("(?:user|assistant|A):"))) {
            Json text = Json.of(String.join("\n", turn.subList(1, turn.size())).strip());
            switch (turn.getFirst().strip()) {
                case "user:" -> rows.add("user", "", text);
                case "assistant:", "A:" -> rows.add("assistant", "", text);
                default -> {
                    if (!String.join("", turn).isBlank()) {
                        rows.addUnknown(Json.of(String.join("\n", turn)));
                    }
                }
            }
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        MessageEvents message = row.message(state, events).collapsingIn(row.session());
        switch (row.kind()) {
            case Row.SESSION -> state.set("slug", row.data().text("slug"));
            case "user" -> TranscriptText.prompt(row.data().text(), message, events);
            default -> {
                String text =
                        Markup.remove(row.data().text(), "think", element -> message.thinking(Markup.content(element)));
                for (String part : text.split("(?m)^(?=\\[(?:Tool call|Tool result|Thinking)])", -1)) {
                    part(part, state.get("slug"), message, events);
                }
            }
        }
    }

    /** A call's arguments follow it as indented lines, and its result is left empty. */
    private static void part(String part, String slug, MessageEvents message, EventCollector events) {
        if (part.startsWith("[Thinking]")) {
            message.thinking(Markup.after(part, "]"));
        } else if (part.startsWith(CALL)) {
            List<String> pieces = List.of(part.split("\n {2}(?=\\w+: )", -1));
            Json arguments = Json.MISSING;
            for (String argument : pieces.subList(1, pieces.size())) {
                String[] field = argument.split(": ", 2);
                arguments = arguments.with(field[0], Json.of(field[1].stripTrailing()));
                events.project(Slugs.folderIn(field[1].strip(), slug));
            }
            String[] head = pieces.getFirst().substring(CALL.length()).split("\n", 2);
            message.call("", head[0].strip(), arguments);
            message.reply(head.length > 1 ? head[1] : "");
        } else {
            message.reply(TranscriptText.reply(part.replaceFirst("^\\[Tool result].*", "")));
        }
    }
}
