package dev.precedent.cli;

import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Short transcripts in the shapes of several agents, written into a scratch home. */
final class AuditFixtures {
    enum Agent {
        CLAUDE,
        CODEX,
        PI
    }

    private final Agent agent;
    private final Path file;
    private int serial;

    AuditFixtures(Path home, Agent agent, int session) {
        this.agent = agent;
        String id = "%08d-0000-4000-8000-000000000000".formatted(session);
        file = home.resolve(
                switch (agent) {
                    case CLAUDE -> ".claude/projects/-repo/" + id + ".jsonl";
                    case CODEX -> ".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + id + ".jsonl";
                    case PI -> ".pi/agent/sessions/--repo--/2026-03-01T10-00-00-000Z_" + id + ".jsonl";
                });
        serial = session * 1000;
        switch (agent) {
            case CLAUDE -> record("'type':'mode'");
            case CODEX -> record("'type':'session_meta','payload':{'id':?,'cwd':'/repo','source':'cli'}", id);
            case PI ->
                raw("{\"type\":\"session\",\"version\":3,\"id\":\"" + id
                        + "\",\"timestamp\":\"2026-03-01T10:00:00Z\",\"cwd\":\"/repo\"}\n");
        }
    }

    Path file() {
        return file;
    }

    AuditFixtures user(String text) {
        return say("user", text);
    }

    AuditFixtures assistant(String text) {
        return say("assistant", text);
    }

    private AuditFixtures say(String role, String text) {
        return switch (agent) {
            case CLAUDE ->
                record("'type':?,'message':{'role':?,'content':[{'type':'text','text':?}]}", role, role, text);
            case CODEX ->
                record(
                        "'type':'response_item','payload':{'type':'message','role':?,'content':[{'type':'input_text','text':?}]}",
                        role,
                        text);
            case PI -> record("'type':'message','message':{'role':?,'content':[{'type':'text','text':?}]}", role, text);
        };
    }

    AuditFixtures shell(String command, int exit, String output) {
        return switch (agent) {
            case CLAUDE ->
                call(
                        "Bash",
                        fill("{'command':?,'description':'x; rm -rf /'}", command),
                        exit == 0 ? output : "Exit code " + exit + "\n" + output,
                        exit != 0);
            case CODEX ->
                call(
                        "exec_command",
                        fill("{'cmd':?}", command),
                        "Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code " + exit + "\nOutput:\n" + output,
                        false);
            case PI ->
                call(
                        "bash",
                        fill("{'command':?}", command),
                        exit == 0 ? output : output + "\n\nCommand exited with code " + exit,
                        exit != 0);
        };
    }

    AuditFixtures edit(String path, String before, String after) {
        return switch (agent) {
            case CLAUDE ->
                call("Edit", fill("{'file_path':?,'old_string':?,'new_string':?}", path, before, after), "done", false);
            case CODEX ->
                call(
                        "apply_patch",
                        fill(
                                "{'input':?}",
                                "*** Begin Patch\n*** Update File: " + path + "\n-" + before + "\n+" + after
                                        + "\n*** End Patch"),
                        "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess.",
                        false);
            case PI ->
                call(
                        "edit",
                        fill("{'path':?,'edits':[{'oldText':?,'newText':?}]}", path, before, after),
                        "done",
                        false);
        };
    }

    AuditFixtures call(String tool, String arguments, String output, boolean failed) {
        String id = "call" + serial;
        return switch (agent) {
            case CLAUDE ->
                record(
                                "'type':'assistant','message':{'content':[{'type':'tool_use','id':?,'name':?,'input':#}]}",
                                id,
                                tool,
                                arguments)
                        .record(
                                "'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':?,'content':?,'is_error':"
                                        + failed + "}]}",
                                id,
                                output);
            case CODEX ->
                record(
                                "'type':'response_item','payload':{'type':'function_call','call_id':?,'name':?,'arguments':?}",
                                id,
                                tool,
                                arguments)
                        .record(
                                "'type':'response_item','payload':{'type':'function_call_output','call_id':?,'output':?}",
                                id,
                                output);
            case PI ->
                record(
                                "'type':'message','message':{'role':'assistant','content':[{'type':'toolCall','id':?,'name':?,'arguments':#}]}",
                                id,
                                tool,
                                arguments)
                        .record(
                                "'type':'message','message':{'role':'toolResult','toolCallId':?,'content':[{'type':'text','text':?}],'isError':"
                                        + failed + "}",
                                id,
                                output);
        };
    }

    AuditFixtures record(String fields, String... texts) {
        serial++;
        String envelope = switch (agent) {
            case CLAUDE ->
                "'uuid':'u%d','sessionId':'s','parentUuid':'u%d','cwd':'/repo',".formatted(serial, serial - 1);
            case CODEX -> "";
            case PI -> "'id':'e%d','parentId':'e%d',".formatted(serial, serial - 1);
        };
        return raw(fill(
                "{" + envelope + "'timestamp':'"
                        + Instant.parse("2026-03-01T10:00:00Z").plusSeconds(serial) + "'," + fields + "}\n",
                texts));
    }

    AuditFixtures raw(String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each {@code ?} takes the next text as a string, and each {@code #} as it is. */
    static String fill(String template, String... texts) {
        Iterator<String> next = List.of(texts).iterator();
        return Pattern.compile("[?#]")
                .matcher(template.replace('\'', '"'))
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group().equals("?") ? Json.of(next.next()).toString() : next.next()));
    }
}
