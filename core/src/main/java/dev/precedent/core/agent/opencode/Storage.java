package dev.precedent.core.agent.opencode;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the JSON files that OpenCode wrote before 1.2: one per session, message and part. */
final class Storage {
    private Storage() {}

    /** Matches {@code storage/session/PROJECT/ID.json}. */
    static boolean isSession(Path file) {
        return FileNames.name(file, 2).equals("session")
                && FileNames.name(file, 3).equals("storage")
                && FileNames.name(file, 0).endsWith(".json");
    }

    /** Only the newest message changes in place, and none does once there is a database. */
    static List<Path> companions(Path session) {
        Path messages = messages(session);
        List<Path> all = Files.exists(root(session).resolveSibling("opencode.db"))
                ? List.of()
                : FileNames.matching(messages, "*.json");
        return all.isEmpty()
                ? List.of(messages)
                : Stream.concat(
                                Stream.of(messages, all.getLast()),
                                FileNames.matching(parts(session, all.getLast()), "*.json").stream())
                        .toList();
    }

    static void extract(Path file, SourceName source, RecordSink sink) throws IOException {
        Json session = JsonFiles.document(file);
        List<Json> messages = new ArrayList<>();
        List<Json> parts = new ArrayList<>();
        for (Path message : FileNames.matching(messages(file), "*.json")) {
            messages.add(row(message, source, Json.MISSING));
            for (Path part : FileNames.matching(parts(file, message), "*.json")) {
                parts.add(row(part, source, Json.of(id(message))));
            }
        }
        messages.sort(comparingLong(message -> message.get("data").get("time").number("created")));
        SessionRecords records = new SessionRecords(source, sink, root(file).resolveSibling("."));
        records.session(session.with("parent_id", session.get("parentID")), Json.MISSING);
        records.messages(
                messages,
                parts,
                SessionRecords.from(session.get("revert").text("messageID"), messages),
                session.get("revert").text("partID"));
        records.finish();
    }

    /** Converts a file to the shape of a database row. */
    private static Json row(Path file, SourceName source, Json message) throws IOException {
        String text = JsonFiles.text(file);
        return Json.object(new TreeMap<>(Map.of(
                "id",
                Json.of(id(file)),
                "session_id",
                Json.of(source.session()),
                "message_id",
                message,
                "data",
                Json.of(text).decoded())));
    }

    static String id(Path file) {
        return FileNames.stem(FileNames.name(file, 0));
    }

    private static Path root(Path session) {
        return session.resolve("../../..").normalize();
    }

    private static Path messages(Path session) {
        return root(session).resolve("message").resolve(id(session));
    }

    private static Path parts(Path session, Path message) {
        return root(session).resolve("part").resolve(id(message));
    }
}
