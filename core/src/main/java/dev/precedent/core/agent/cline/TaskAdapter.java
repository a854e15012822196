package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.FolderSetting;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an extension's task folder, whose two files record the same conversation. What was displayed is never condensed, so it gives the
 * conversation. What the model saw fills in the tools' results and the project, or everything if the other file is missing.
 */
final class TaskAdapter extends RowAdapter {
    static final String DISPLAYED = "displayed";
    static final String RESULTS = "results";

    private static final String UI_FILE = "ui_messages.json";
    private static final String API_FILE = "api_conversation_history.json";
    private static final String ITEM_FILE = "history_item.json";

    private final String extension;
    private final String folderSetting;

    /** @param folderSetting the editor setting that moves the extension's folder; empty if there is none */
    TaskAdapter(String agent, String extension, String folderSetting) {
        super(agent, "task");
        this.extension = extension;
        this.folderSetting = folderSetting;
    }

    /** The extension's tasks in each editor, and those of its CLI. */
    List<Root> roots(Home home, Path cliFolder) {
        List<Path> folders = new ArrayList<>(List.of(cliFolder));
        for (Path user : Editors.userFolders(home)) {
            Path storage = user.resolve("globalStorage").resolve(extension);
            folders.add(storage);
            if (!folderSetting.isEmpty() && storage.toFile().exists()) {
                FolderSetting.read(user.resolve("settings.json"), folderSetting, home)
                        .ifPresent(folders::add);
            }
        }
        return Root.of(
                this, folders.stream().map(folder -> folder.resolve("tasks")).toList());
    }

    @Override
    public boolean enters(Path folder) {
        return folder.getNameCount() == 1;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.name(file, 0);
        return name.equals(UI_FILE) || (name.equals(API_FILE) && Files.notExists(file.resolveSibling(UI_FILE)))
                ? source(FileNames.name(file, 1))
                : null;
    }

    @Override
    public boolean ignores(Path file) {
        return FileNames.name(file, 0)
                .matches(
                        "(api_conversation_history|claude_messages|history_item|task_metadata|context_history|settings|_index)\\.json|focus_chain.*|conversation_history_.*");
    }

    @Override
    public List<Path> companions(Path file) {
        return file.endsWith(UI_FILE)
                ? List.of(file.resolveSibling(API_FILE), file.resolveSibling(ITEM_FILE))
                : List.of();
    }

    @Override
    public List<Path> readWith(Path companion) {
        return companion.endsWith(API_FILE) || companion.endsWith(ITEM_FILE)
                ? List.of(companion.resolveSibling(UI_FILE))
                : List.of();
    }

    /** Outside an extension's folder, a task is taken to be Cline's. */
    @Override
    protected boolean recognises(Sample sample) {
        return identify(sample.file()) != null
                && (sample.hasFields("ts", "type") || sample.hasFields("role"))
                && (agent().equals("cline") || sample.isUnder(extension));
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Json document = JsonFiles.document(file);
        Path api = file.resolveSibling(API_FILE);
        Json sent = file.endsWith(UI_FILE) ? JsonFiles.optional(api) : document;
        boolean unreadable =
                !sent.isArray() && !file.equals(api) && api.toFile().length() > 0;
        if (unreadable && sink.waitForWriter()) {
            return;
        }
        List<Json> displayed = file.endsWith(UI_FILE) ? document.items() : List.of();
        Rows rows = new Rows(name, header(file, displayed, sent.items()), sink);
        if (displayed.isEmpty()) {
            sent.items().forEach(message -> rows.add(Row.MESSAGE, message.text("ts"), message));
        } else {
            new TaskTimeline(sent.items(), rows).add(displayed);
        }
        if (unreadable) {
            rows.addUnknown(Json.of(JsonFiles.text(api)));
        }
        if (!document.isArray()) {
            rows.addUnknown(document);
        }
        rows.finish();
    }

    private static Json header(Path file, List<Json> displayed, List<Json> sent) {
        String id = FileNames.name(file, 1);
        Json item = JsonFiles.optional(file.resolveSibling(ITEM_FILE));
        EnvironmentDetails details = Stream.concat(
                        displayed.stream().map(TaskTimeline::request),
                        sent.stream().map(message -> message.get("content")))
                .map(EnvironmentDetails::of)
                .filter(found -> !found.folder().isEmpty())
                .findFirst()
                .orElse(new EnvironmentDetails(""));
        String folder = details.folder();
        // The list of all tasks is large, so it is read only if nothing else names the folder.
        if (!item.exists() && folder.isEmpty()) {
            item = JsonFiles.optional(
                            file.resolveSibling("../../state/taskHistory.json").normalize())
                    .items()
                    .stream()
                    .filter(task -> task.get("id").is(id))
                    .findFirst()
                    .orElse(Json.MISSING);
        }
        return item.only("parentTaskId")
                .with(
                        "project",
                        item.any("workspace", "cwdOnTaskInitialization").or(Json.of(folder)))
                .with("model", Json.of(details.model()));
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        events.at(Timestamps.parse(data.get("ts")));
        events.usingModel(data.get("modelInfo").text("modelId"));
        switch (row.kind()) {
            case Row.SESSION -> {
                events.project(data.text("project"));
                events.usingModel(data.text("model"));
                message.subagentOf(data.text("parentTaskId"));
            }
            case DISPLAYED -> new DisplayedMessages(row, message, state, events).read();
            case RESULTS -> new DisplayedMessages(row, message, state, events).readResult();
            default -> ModelMessages.read(row, message, state, events);
        }
    }
}
