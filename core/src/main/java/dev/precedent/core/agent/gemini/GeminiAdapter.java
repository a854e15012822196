package dev.precedent.core.agent.gemini;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Digests;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.adapter.TextFile;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Identifies Gemini CLI's chats and dispatches their records by type. */
public final class GeminiAdapter implements Adapter {
    private static final String AGENT = "gemini";

    /** State, working files, debug logs, and copies of chats. */
    private static final Pattern NO_HISTORY = Pattern.compile(
            ".*/tmp/(bin/.*|background-processes/.*|[^/]+/(\\.project_root|shell_history|checkpoint(-.*)?\\.json|([^/]+/)?(logs|checkpoints|memory|degraded-blobs|plans|tasks|tracker|images)/.*))");

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        if (FileNames.name(file, 0).equals("logs.json")
                && FileNames.name(file, 2).equals("tmp")) {
            return SourceName.promptLog(AGENT, "");
        }
        if (FileNames.name(file, 2).equals("tool-outputs")
                && FileNames.name(file, 1).startsWith("session-")) {
            String session = Markup.after(FileNames.name(file, 1), "session-");
            return name.endsWith(".txt")
                    ? SourceName.sideFile(AGENT, ToolCalls.outputName(session, name), session, SourceName.Format.TEXT)
                    : null;
        }
        boolean subagent = FileNames.name(file, 2).equals("chats");
        boolean document = name.endsWith(".json");
        if ((!subagent && !FileNames.name(file, 1).equals("chats"))
                || (!document && !name.endsWith(".jsonl") && !name.contains(".jsonl.unreadable-"))) {
            return null;
        }
        return SourceName.transcript(
                AGENT,
                subagent ? FileNames.name(file, 1) + "/" + name : name,
                FileNames.stem(name),
                document ? SourceName.Format.SNAPSHOT : SourceName.Format.LINES);
    }

    @Override
    public boolean ignores(Path file) {
        return NO_HISTORY.matcher(file.toString().replace('\\', '/')).matches();
    }

    @Override
    public TextFile textFile(SourceName name) {
        return new TextFile(Role.TOOL_RESULT, Hashes.of(name.name()));
    }

    /** Ignores the offset: the log is one array, rewritten for each prompt. */
    @Override
    public List<LoggedPrompt> loggedPrompts(Path file, long offset) throws IOException {
        String project = requireNonNullElse(projectOf(file), "");
        Json log = Files.size(file) == 0 ? Json.MISSING : JsonFiles.document(file);
        return log.items().stream()
                .map(item -> new LoggedPrompt(
                        item.text("sessionId"), project, Timestamps.parse(item.get("timestamp")), item.text("message")))
                .toList();
    }

    @Override
    public String rowId(SourceName source, Json record) {
        return record.get("type").exists() ? record.text("id") : "header";
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(GeminiAdapter::isOwnRecord)
                ? sample.name(this, SourceName.Format.LINES)
                : isDocument(sample.start()) ? sample.name(this, SourceName.Format.SNAPSHOT) : null;
    }

    private static boolean isOwnRecord(Json record) {
        return record.get("projectHash").isString() && !record.get("messages").exists();
    }

    private static boolean isDocument(String start) {
        return start.contains("\"projectHash\"")
                && start.contains("\"messages\"")
                && start.stripLeading().startsWith("{");
    }

    /** A chat has only a hash of its folder. The path is in {@code .project_root} or {@code projects.json}. */
    @Override
    public @Nullable String projectOf(Path file) throws IOException {
        Path folder = file;
        while (folder != null && !FileNames.name(folder, 1).equals("tmp")) {
            folder = folder.getParent();
        }
        if (folder == null) {
            return null;
        }
        if (Files.isRegularFile(folder.resolve(".project_root"))) {
            return JsonFiles.text(folder.resolve(".project_root")).strip();
        }
        Path list = folder.resolve("../../projects.json").normalize();
        Json projects = Files.isRegularFile(list)
                ? JsonReader.parse(JsonFiles.text(list)).orElse(Json.MISSING).get("projects")
                : Json.MISSING;
        String name = FileNames.name(folder, 0);
        return projects.fields().entrySet().stream()
                .filter(project -> project.getValue().is(name)
                        || Digests.hex("SHA-256", project.getKey()).equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        Map<String, Json> header = JsonFiles.document(file).fields();
        Json messages = header.remove("messages");
        if (messages == null || !messages.isArray()) {
            throw new RecordSink.MalformedException();
        }
        // This field changes on every turn, and each message has its own time.
        header.remove("lastUpdated");
        sink.add(name, Json.object(header));
        messages.items().forEach(message -> sink.add(name, message));
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        Chat chat = new Chat(record, state, events);
        if (json.get("type").exists()) {
            chat.message(json);
        } else if (json.get("sessionId").exists()) {
            chat.header(json);
        } else if (json.get("$set").exists()) {
            chat.title(json.get("$set").text("summary"));
            chat.allMessages(json.get("$set").get("messages"));
        } else if (json.get("$rewindTo").exists()) {
            chat.rewindTo(json.text("$rewindTo"));
        } else if (json.get("$patch").exists()) {
            // Applying removeIds would lose what compression dropped.
            json.get("$patch").get("updates").items().forEach(chat::update);
            chat.endReplay();
        } else {
            events.unknown("");
        }
    }
}
