package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the sessions of Cline's CLI and SDK: a file of messages, with a manifest beside it. */
final class SessionAdapter extends RowAdapter {
    private static final String SUFFIX = ".messages.json";
    /** Follows the messages that were copied from a task folder, when the task was resumed as a session. */
    private static final String END_OF_TASK = "Warning: this is a legacy conversation";

    SessionAdapter() {
        super("cline", "session");
    }

    /** A subagent's file is in its parent's folder. */
    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        String folder = FileNames.name(file, 1);
        return name.endsWith(SUFFIX)
                ? source(name.equals(folder + SUFFIX) ? folder : folder + "/" + name, Markup.before(name, SUFFIX))
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return file.equals(manifest(file))
                || FileNames.name(file, 0)
                        .matches(".*\\.compaction\\.json|.*hooks\\.jsonl|sessions\\.(db|index\\.json)");
    }

    private static Path compaction(Path file) {
        return file.resolveSibling(FileNames.name(file, 1) + ".compaction.json");
    }

    private static Path manifest(Path file) {
        return file.resolveSibling(FileNames.name(file, 1) + ".json");
    }

    @Override
    public List<Path> companions(Path file) {
        return file.toString().endsWith(SUFFIX) ? List.of(manifest(file), compaction(file)) : List.of();
    }

    @Override
    public List<Path> readWith(Path companion) {
        return companion.equals(manifest(companion)) || companion.equals(compaction(companion))
                ? List.of(companion.resolveSibling(FileNames.name(companion, 1) + SUFFIX))
                : List.of();
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasFields("agent", "sessionId", "messages", "updated_at");
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json document = JsonFiles.document(file);
        Json manifest = JsonFiles.optional(manifest(file));
        boolean lead =
                !document.get("agent").is("subagent") && !document.get("agent").is("teammate");
        Json header = document.only("sessionId", "system_prompt").with("cwd", manifest.get("cwd"));
        Rows rows = new Rows(
                name,
                lead
                        ? header.with("metadata", manifest.get("metadata").only("title", "fork"))
                                .with("interactive", manifest.get("interactive"))
                        : header.with("parent", Json.of(FileNames.name(file, 1))),
                sink);
        List<Json> messages = document.get("messages").items();
        if (!document.get("messages").isArray()) {
            rows.addUnknown(document);
        }
        int copied = messages.stream()
                .map(message -> PlainText.ofParts(message.get("content")).startsWith(END_OF_TASK))
                .toList()
                .indexOf(true);
        for (int index = 0; index < messages.size(); index++) {
            Json message = messages.get(index);
            // The id of a message of results grows each time that it is saved.
            rows.add(
                    index <= copied ? SessionMessages.COPIED : Row.MESSAGE,
                    message.text("id").replaceFirst("(_tool_.+?)\\1+$", "$1"),
                    message);
        }
        for (Json message :
                lead ? JsonFiles.optional(compaction(file)).get("messages").items() : List.<Json>of()) {
            if (SessionMessages.isSummary(message)) {
                rows.add(Row.MESSAGE, "summary", message);
            }
        }
        // Older versions drop what they have summarised, which is not undone.
        if (messages.stream().noneMatch(SessionMessages::isSummary)) {
            rows.finish();
        }
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        SessionMessages.read(row, state, events);
    }
}
