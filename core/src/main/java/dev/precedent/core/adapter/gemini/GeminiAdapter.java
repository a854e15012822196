package dev.precedent.core.adapter.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.Events;
import dev.precedent.core.adapter.Extraction;
import dev.precedent.core.adapter.FileNames;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.adapter.RawRecord;
import dev.precedent.core.adapter.State;
import dev.precedent.core.json.Json;
import dev.precedent.core.json.JsonReader;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds Gemini CLI's chats and sorts their records. */
public final class GeminiAdapter implements Adapter {
    private static final String AGENT = "gemini";

    @Override
    public String agent() {
        return AGENT;
    }

    @Override
    public List<Path> roots(Home home) {
        Path base = home.resolve("GEMINI_CLI_HOME", "");
        return List.of(base.resolve(".gemini/tmp"), base.resolve(".cache/.gemini/tmp"));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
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
                document ? SourceName.Layout.SNAPSHOT : SourceName.Layout.LINES);
    }

    @Override
    public boolean recognisesRecord(Json record) {
        return record.get("projectHash").isString() && !record.get("messages").exists();
    }

    @Override
    public boolean recognisesFile(Path file, String start) {
        return start.contains("\"projectHash\"")
                && start.contains("\"messages\"")
                && start.stripLeading().startsWith("{");
    }

    /** A chat holds only a hash of its folder. Newer versions write the folder beside it; all may list it by name. */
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
            return Extraction.text(folder.resolve(".project_root")).strip();
        }
        Path list = folder.resolve("../../projects.json").normalize();
        Json projects = Files.isRegularFile(list)
                ? JsonReader.parse(Extraction.text(list)).orElse(Json.MISSING).get("projects")
                : Json.MISSING;
        String name = FileNames.name(folder, 0);
        return projects.fields().entrySet().stream()
                .filter(project ->
                        project.getValue().is(name) || sha256(project.getKey()).equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("gemini", "--resume", id);
    }

    @Override
    public void extract(Path file, SourceName name, Extraction extraction) throws IOException {
        Map<String, Json> header = Extraction.document(file).fields();
        Json messages = header.remove("messages");
        if (messages == null || !messages.isArray()) {
            throw new Extraction.MalformedException();
        }
        // It changes on every turn, and each message has its own time.
        header.remove("lastUpdated");
        extraction.add(name, Json.object(header));
        messages.items().forEach(message -> extraction.add(name, message));
    }

    @Override
    public void read(RawRecord record, State state, Events events) {
        Json json = record.json();
        Chat chat = new Chat(record, state, events);
        if (json.get("type").exists()) {
            chat.message(json);
        } else if (json.get("sessionId").exists()) {
            chat.header(json);
        } else if (json.get("$set").exists()) {
            chat.title(json.get("$set").text("summary"));
            json.get("$set").get("messages").items().forEach(chat::message);
        } else if (json.get("$rewindTo").exists()) {
            chat.rewindTo(json.text("$rewindTo"));
        } else if (json.get("$patch").exists()) {
            // Obeying removeIds would lose what compression dropped, and updates only repeat earlier content.
            chat.endReplay();
        } else {
            events.unknown("");
        }
    }
}
